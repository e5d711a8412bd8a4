package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestBackendIsReachedWithMutualTLS(t *testing.T) {
	e := newEnv(t)
	backend := e.newEcho(sandbox.EchoOptions{Name: "mutual", Certificate: e.ca.Issue(host("app")), ClientCAs: e.ca.Pool()})
	e.apply(
		tlsSecret("client", e.ca.Issue("gateway")),
		secret("ca", caData("ca", sandbox.NewCA("stranger"))),
		tlsBackendRoute("app", backend, fields{
			"konghq.com/client-cert": "client", "konghq.com/tls-verify": "true", "konghq.com/ca-certificates-secrets": "ca",
		}),
	)
	e.start()
	e.now(e.answers(request{host: "app"}, 502))
	require.Zero(t, backend.Requests(), "requests to a backend that the CA does not vouch for")

	e.apply(secret("ca", caData("ca", e.ca)))
	e.eventually(e.arrives(request{host: "app"}, clientName, "gateway"))
}

func TestUnusableBackendTLSClosesItsRoutes(t *testing.T) {
	e := newEnv(t)
	useTLSBackend(e)
	leaf := e.ca.Issue("leaf")
	e.apply(
		secret("half-pair", fields{"tls.crt": leaf.CertPEM}),
		secret("not-a-ca", caData("not-a-ca", &sandbox.CA{KeyPair: *leaf})),
		secret("good-ca", caData("good-ca", e.ca)),
		tlsBackendRoute("client", e.echo, fields{"konghq.com/client-cert": "half-pair"}),
		tlsBackendRoute("ca", e.echo, fields{"konghq.com/tls-verify": "true", "konghq.com/ca-certificates-secrets": "not-a-ca"}),
		tlsBackendRoute("one-of-two", e.echo, fields{"konghq.com/tls-verify": "true", "konghq.com/ca-certificates-secrets": "good-ca,absent"}),
		ingress{name: "bystander"}.yaml(),
	)
	e.start()
	e.now(closed(e, "client"), closed(e, "ca"), closed(e, "one-of-two"), e.answers(request{host: "bystander"}, 200))
	require.Zero(t, e.echo.Requests(), "requests that reached the backend")
	e.eventually(
		e.warned("Service/client", "Secret $NS/half-pair", `tls\.key`),
		e.warned("Service/ca", "Secret $NS/not-a-ca"),
		e.warned("Service/one-of-two", "Secret $NS/absent"),
	)
}
