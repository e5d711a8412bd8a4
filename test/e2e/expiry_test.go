package e2e

import (
	"testing"
	"time"
)

func TestExpiredCertificateReplacesNoWorkingPair(t *testing.T) {
	e := newEnv(t)
	working, expired := e.ca.Issue(host("app")), e.ca.IssueUntil(time.Now().Add(-time.Hour), host("app"))
	e.apply(tlsSecret("cert", working), ingress{name: "app", tlsSecret: "cert"}.yaml())
	e.start()
	e.apply(tlsSecret("cert", expired))
	e.eventually(e.warned("Ingress/app", "Secret $NS/cert", "expired at", "retained"))
	e.now(e.presents("app", working))

	e.restart()
	e.eventually(e.presents("app", expired), e.warned("Ingress/app", "expired at", "will not connect"))
}

func TestHostPassesToAValidClaimWhenItsCertificateExpires(t *testing.T) {
	e := newEnv(t)
	older, newer := e.ca.IssueUntil(time.Now().Add(time.Hour), host("app")), e.ca.Issue(host("app"))
	e.apply(
		tlsSecret("older", older), ingress{name: "a-older", host: "app", tlsSecret: "older"}.yaml(),
		tlsSecret("newer", newer), ingress{name: "b-newer", host: "app", path: "/b", tlsSecret: "newer"}.yaml(),
	)
	e.start()
	e.eventually(e.presents("app", older), e.warned("Ingress/a-older", "Secret $NS/older expires at", "renew it"))

	// Deleting the Secret leaves no earlier pair to fall back on. After that, only time passes.
	expiring := e.ca.IssueUntil(time.Now().Add(3*time.Second), host("app"))
	e.delete(tlsSecret("older", older))
	e.apply(tlsSecret("older", expiring))
	e.eventually(e.presents("app", newer), e.warned("Ingress/a-older", "Secret $NS/older expired at"))
}
