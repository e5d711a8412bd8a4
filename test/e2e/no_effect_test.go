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
	cases := []struct{ object, manifest, warning string }{
		{"Ingress/office", ingress{name: "office", annotations: fields{allowList: "192.0.2.0/24"}}.yaml(), "ip-restriction"},
		{"Ingress/secure", ingress{name: "secure", tlsSecret: "elsewhere"}.yaml(), "does not cover " + host("secure")},
		{"Ingress/external", ingress{name: "external", service: "external"}.yaml(), "targetPort 8080 has no effect"},
		{"HTTPRoute/shop", httpRoute{name: "shop", rule: `matches: [{path: {value: "/api/*"}}]`}.yaml(), "matched as plain text"},
		{"Gateway/guarded", guardedGateway, "konghq.com/plugins has no effect on this Gateway"},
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
	e.now(e.admitted(ingress{name: "theirs", class: "other", annotations: fields{allowList: "192.0.2.0/24"}}.yaml()))
}
