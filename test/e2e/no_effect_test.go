package e2e

import (
	"strings"
	"testing"
)

func TestWhatHasNoEffectIsAdmittedWithAWarningAndGetsAnEvent(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	e.apply(tlsSecret("elsewhere", e.ca.Issue(host("elsewhere"))), apiKey("key", "k"), gatewayWith("edge", httpListener), `
apiVersion: v1
kind: Service
metadata: {name: external}
spec: {type: ExternalName, externalName: 192.0.2.200, ports: [{port: 80, targetPort: 8080}]}`)
	e.startWithWebhook("v1")

	const allowList = "nginx.ingress.kubernetes.io/whitelist-source-range"
	classless := strings.Replace(consumer("alice", "key"), "kubernetes.io/ingress.class: $NS", "", 1)
	guardedGateway := strings.Replace(gatewayWith("guarded", httpListener), "{name: guarded}",
		"{name: guarded, annotations: {konghq.com/plugins: auth}}", 1)
	fixedGateway := gatewayObject("v1", "Gateway", "fixed", "gatewayClassName: $NS", "addresses: [{value: 192.0.2.99}]",
		"listeners: ["+httpListener+"]", "allowedListeners: {namespaces: {from: Selector, selector: {}}}")
	set := gatewayObject("v1", "ListenerSet", "team", "parentRef: {name: fixed}",
		"listeners: [{name: https, protocol: HTTPS, port: 8443, hostname: "+host("team")+", tls: {certificateRefs: [{name: elsewhere}]}}]")
	policy := gatewayObject("v1", "BackendTLSPolicy", "external", `targetRefs: [{group: "", kind: Service, name: external}]`,
		"validation: {hostname: example.com, wellKnownCACertificates: System}", "options: {example.com/ciphers: strong}")
	cases := []struct{ object, manifest, warning string }{
		{"Ingress/office", ingress{name: "office", annotations: fields{allowList: "192.0.2.0/24"}}.yaml(), "ip-restriction"},
		{"Ingress/secure", ingress{name: "secure", tlsSecret: "elsewhere"}.yaml(), "does not cover " + host("secure")},
		{"Ingress/external", ingress{name: "external", service: "external"}.yaml(), "targetPort 8080 has no effect"},
		{"HTTPRoute/shop", httpRoute{name: "shop", rule: `matches: [{path: {value: "/api/*"}}]`}.yaml(), "matched as plain text"},
		{"Gateway/guarded", guardedGateway, "konghq.com/plugins has no effect on this Gateway"},
		{"HTTPRoute/far", httpRoute{name: "far", backend: "{name: external, port: 80}"}.yaml(), "targetPort 8080 has no effect"},
		{"Gateway/fixed", fixedGateway, "cannot assign 192.0.2.99"},
		{"ListenerSet/team", set, "does not cover " + host("team")},
		{"BackendTLSPolicy/external", policy, "example.com/ciphers has no effect"},
		{"KongConsumer/alice", classless, "names no class"},
		{"Service/echo", `
apiVersion: v1
kind: Service
metadata: {name: echo, annotations: {konghq.com/retrys: "1"}}
spec: {ports: [{name: http, port: 80, targetPort: 8080}]}`, "nearest known one is konghq.com/retries"},
	}
	for _, c := range cases {
		e.eventually(e.admitted(c.manifest, c.warning))
		e.apply(c.manifest)
		e.eventually(e.warned(c.object, c.warning))
	}
	// The one held Secret is the certificate. The consumer's credential is none of our business.
	e.eventually(e.answers(request{host: "office"}, 200), e.metric("refgate_unguarded_routes", 1), e.holds(1))
	e.now(
		e.admitted(ingress{name: "theirs", class: "other", annotations: fields{allowList: "192.0.2.0/24"}}.yaml()),
		e.admitted(strings.ReplaceAll(policy, "name: external", "name: theirs")),
	)
}

func TestCertManagersIngressesGiveNoFindingOnceIssued(t *testing.T) {
	e := newEnv(t)
	e.apply(tlsSecret("shop-tls", e.ca.Issue(host("shop"))))
	e.startWithWebhook("v1")

	const challenge = "/.well-known/acme-challenge/Zq3_t-9"
	shop := ingress{name: "shop", tlsSecret: "shop-tls", annotations: fields{
		"cert-manager.io/cluster-issuer":            "letsencrypt",
		"kubernetes.io/tls-acme":                    "true",
		"external-dns.alpha.kubernetes.io/hostname": host("shop"),
		"meta.helm.sh/release-name":                 "shop",
		"argocd.argoproj.io/sync-wave":              "1",
	}}.yaml()
	// The solver of a renewal has no endpoint at first.
	solver := ingress{name: "solver", host: "shop", path: challenge, pathType: "Exact", service: "solver", annotations: fields{
		"nginx.ingress.kubernetes.io/whitelist-source-range": "0.0.0.0/0,::/0",
	}}.yaml()
	e.apply("{apiVersion: v1, kind: Service, metadata: {name: solver}, spec: {ports: [{name: http, port: 80}]}}")
	e.now(e.admitted(shop), e.admitted(solver))
	e.apply(shop, solver)
	e.eventually(e.answers(request{host: "shop"}, 200), e.answers(request{host: "shop", path: challenge}, 503))

	// An Event for a later object shows that those for these two would have been written.
	e.apply(ingress{name: "later", annotations: fields{"konghq.com/plugin": "auth"}}.yaml())
	e.eventually(e.warned("Ingress/later", "is unknown"))
	e.now(e.notWarned("Ingress/shop"), e.notWarned("Ingress/solver"), e.metric("refgate_unguarded_routes", 0))
}
