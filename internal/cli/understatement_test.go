package cli

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/pki"
)

const (
	ourGatewayClass = `---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
`
	secureService = `---
{apiVersion: v1, kind: Service, metadata: {name: vault, namespace: books, annotations: {konghq.com/client-cert: wanted}}}
`
)

// ingress returns an Ingress of the namespace books with one host. The class and the TLS Secret may be empty.
func ingress(name, class, host, secret string) string {
	spec := fmt.Sprintf("rules: [{host: %s, http: {paths: [{path: /%s, pathType: Prefix, backend: "+
		"{service: {name: api, port: {number: 80}}}}]}}]", host, name)
	if class != "" {
		spec += ", ingressClassName: " + class
	}
	if secret != "" {
		spec += fmt.Sprintf(", tls: [{hosts: [%s], secretName: %s}]", host, secret)
	}
	return fmt.Sprintf("---\n{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: %s, namespace: books}, spec: {%s}}\n",
		name, spec)
}

func gatewayWithCertificate(ref string) string {
	return route("Gateway", "own", "gatewayClassName: kong",
		"listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: ["+ref+"]}}]")
}

// globalPlugin returns a KongClusterPlugin that takes its config from the Secret platform/global.
func globalPlugin(plugin string) string {
	return `---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: everywhere, labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
configFrom: {secretKeyRef: {namespace: platform, name: global, key: config}}
plugin: ` + plugin + "\n"
}

func TestRBACSaysWhatItLeavesOut(t *testing.T) {
	for name, c := range map[string]struct{ files, flag, row string }{
		"route without its Gateway": {
			files: route("HTTPRoute", "web", onEdge("")), row: "HTTPRoute books/web +Gateway platform/edge is not in the input",
		},
		"Gateway without its class": {
			files: gatewayWithCertificate("{name: wanted}"),
			row:   "Gateway books/own +GatewayClass kong .* not in the input +Secret books/wanted",
		},
		"ListenerSet without its Gateway": {
			files: route("ListenerSet", "own", "parentRef: {name: edge}",
				"listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: wanted}]}}]"),
			row: "ListenerSet books/own +Gateway books/edge is not in the input +Secret books/wanted",
		},
		"certificate without its grant": {
			files: ourGatewayClass + gatewayWithCertificate("{namespace: certs, name: wanted}"),
			row:   "Gateway books/own +no ReferenceGrant .* +Secret certs/wanted",
		},
		"Ingress without a class": {
			files: ingress("web", "", "a.example.com", "wanted"),
			row:   "Ingress books/web +it names no class.* +Secret books/wanted",
		},
		"Ingress of another class": {
			files: ingress("web", "internal", "a.example.com", "wanted"),
			row:   `Ingress books/web +it is not for the class "kong" +Secret books/wanted`,
		},
		"Ingress without its Service": {
			files: ingress("web", "kong", "a.example.com", ""),
			row:   "Ingress books/web +it uses Service books/api, which is not in the input",
		},
		"consumer without its plugin": {
			files: `{apiVersion: configuration.konghq.com/v1, kind: KongConsumer, username: a,
			  metadata: {name: a, annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: quota}}}`,
			row: "KongConsumer default/a +it uses KongPlugin default/quota, which is not in the input",
		},
		"Service without its route": {files: secureService, row: "Service books/vault +no served route .* +Secret books/wanted"},
		"policy without its route": {
			files: route("BackendTLSPolicy", "vault", `targetRefs: [{group: "", kind: Service, name: vault}]`,
				`validation: {hostname: vault, caCertificateRefs: [{group: "", kind: ConfigMap, name: wanted}]}`),
			row: "BackendTLSPolicy books/vault +no served route .* +ConfigMap books/wanted",
		},
		"two manifests of one name": {
			files: ingress("web", "kong", "a.example.com", "wanted") + ingress("web", "kong", "a.example.com", ""),
			row:   "Ingress books/web +a later manifest .* +Secret books/wanted",
		},
		"labelled CA": {
			files: `{apiVersion: v1, kind: Secret, metadata: {name: wanted, labels: {konghq.com/ca-cert: "true"}}}`,
			row:   "Secret default/wanted +it is labelled as a CA",
		},
		"Secret in a namespace that is not watched": {
			files: globalPlugin("acl"), flag: "--watch-namespace=books",
			row: "KongClusterPlugin everywhere +the namespace platform is not watched +Secret platform/global",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := execute(t, c.files, strings.Fields("rbac -f - "+c.flag)...)
			assert.Zero(t, got.status)
			assert.Empty(t, got.stdout)
			assert.Regexp(t, c.row, got.stderr)
			assert.NotContains(t, got.stderr, "no Role is needed")
		})
	}
}

func TestRBACGrantsWhatTheRoutesOfAnAssumedGatewayNeed(t *testing.T) {
	got := execute(t, "", "rbac", "-f", teamFile, assumeEdge)
	assert.Contains(t, got.stdout, "- ledger-ca\n")
	assert.Contains(t, got.stdout, "- ledger-client\n")
	assert.NotContains(t, got.stdout, "namespace: platform")
	assert.Equal(t, "Assumed to exist, and not checked: Gateway platform/edge.\n"+
		"Only the files were searched; --overlay takes in the cluster.\n", got.stderr)
}

// deletion is what refs -o json says of one Secret or ConfigMap.
type deletion struct {
	IfDeleted []jsonFinding
	LeftOut   []struct{ Object jsonID }
}

func deletionOf(t *testing.T, stdin string, args ...string) (d deletion) {
	t.Helper()
	got := execute(t, stdin, append([]string{"refs", "-o", "json", "-f", "-"}, args...)...)
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &d), got.stderr)
	return d
}

func TestDeletingAGatewaysCertificateListsWhatGoesWithIt(t *testing.T) {
	const (
		cause = "Secret platform/wildcard does not exist"
		lost  = ": listener https of Gateway platform/edge: " + cause + "; the route is not served on that listener"
	)
	pair := pki.Placeholder()
	files := ourGatewayClass + ingress("borrower", "kong", "borrower.example.com", "") + fmt.Sprintf(`---
{apiVersion: v1, kind: Secret, metadata: {name: wildcard, namespace: platform}, stringData: {tls.crt: %s, tls.key: %s}}`,
		strconv.Quote(pair.Chain), strconv.Quote(pair.Key))
	for _, flavor := range []string{"traditional", "expressions"} {
		got := deletionOf(t, files, "-f", teamFile, "-f", platformFile, "--secret", "platform/wildcard", "--router-flavor", flavor)
		assert.Equal(t, []string{
			"Gateway platform/edge: listener https: " + cause,
			"HTTPRoute books/api" + lost,
			"HTTPRoute books/ledger" + lost, // It stays on the other listener.
			"Ingress books/borrower: TLS host borrower.example.com is served with the default certificate",
		}, lines(got.IfDeleted), flavor)
	}
}

func TestDeletingAListenerSetsCertificateListsItsRoutes(t *testing.T) {
	files := route("ListenerSet", "own", "parentRef: {namespace: platform, name: edge}",
		"listeners: [{name: own, port: 443, protocol: HTTPS, hostname: own.example.com, tls: {certificateRefs: [{name: own}]}}]") +
		route("HTTPRoute", "on-set", "parentRefs: [{kind: ListenerSet, name: own}]", toAPI)
	got := deletionOf(t, files, "-f", teamFile, assumeEdge, "--assume-secrets", "--secret", "own")
	assert.Equal(t, []string{
		"HTTPRoute books/on-set: listener own of ListenerSet books/own: Secret books/own does not exist; " +
			"the route is not served on that listener",
		"ListenerSet books/own: listener own: Secret books/own does not exist",
	}, lines(got.IfDeleted))
}

func TestDeletingTheSecretOfAServicesPluginListsItsRoutes(t *testing.T) {
	files := ingress("web", "kong", "web.example.com", "") + `---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: books, annotations: {konghq.com/plugins: audit}}
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: audit, namespace: books}
plugin: http-log
configFrom: {secretKeyRef: {name: audit, key: config}}`
	got := deletionOf(t, files, "--assume-secrets", "--secret", "audit")
	assert.Contains(t, lines(got.IfDeleted), "Ingress books/web: its routes are served without KongPlugin books/audit")
}

func TestDeletingAGlobalPluginsSecretListsEveryRoute(t *testing.T) {
	for _, c := range []struct{ plugin, flag, effect string }{
		{"ip-restriction", "--unresolved-plugin=close", "closed"},
		{"ip-restriction", "--unresolved-plugin=skip", "served without KongClusterPlugin everywhere"},
		{"http-log", "--unresolved-plugin=close", "served without KongClusterPlugin everywhere"},
	} {
		got := deletionOf(t, globalPlugin(c.plugin), "-f", teamFile, assumeEdge, "--assume-secrets", "--secret", "global", c.flag,
			"--router-flavor=expressions") // The others give a redirect to HTTPS no route of its own.
		require.Len(t, got.IfDeleted, 5, c)
		effect := ": its routes are " + c.effect
		assert.Equal(t, []string{
			"HTTPRoute books/api" + effect, "HTTPRoute books/ledger" + effect,
			"HTTPRoute books/to-https" + effect, "Ingress books/legacy" + effect,
		}, lines(got.IfDeleted[:4]), c)
	}
}

func TestAnotherMissingSecretHidesNoHarm(t *testing.T) {
	// Without the Gateway's certificate, the route that has the plugin is not served to begin with.
	login := ourGatewayClass + "---\n{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: books}, stringData: {config: '{}'}}"
	got := deletionOf(t, login, "-f", teamFile, "-f", platformFile, "--secret", "login")
	assert.Contains(t, lines(got.IfDeleted),
		"HTTPRoute books/api: KongPlugin books/login: configFrom: Secret books/login does not exist; its routes are closed")
}

func TestDeletingOneOfAPolicysCAsListsItsRoutes(t *testing.T) {
	policy := route("BackendTLSPolicy", "api", `targetRefs: [{group: "", kind: Service, name: api}]`, `validation: {hostname: api, `+
		`caCertificateRefs: [{group: "", kind: ConfigMap, name: old}, {group: "", kind: ConfigMap, name: new}]}`)
	got := deletionOf(t, policy, "-f", teamFile, assumeEdge, "--assume-secrets", "--configmap", "old")
	assert.Equal(t, []string{
		"BackendTLSPolicy books/api: ConfigMap books/old does not exist", "HTTPRoute books/api: a backend of it trusts fewer CAs",
	}, lines(got.IfDeleted))
}

func TestDeletingALabelledCAListsThePluginsThatHaveItsID(t *testing.T) {
	const id = "6f1d3c2a-8b47-4e59-9a10-5c7e2d4b8f36"
	files := fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: partners, labels: {konghq.com/ca-cert: "true"}}
stringData: {id: %[1]s, cert: %[2]s}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: clients, labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
plugin: client-check
config: {ca_certificates: [%[1]s]}`, id, strconv.Quote(newCA(t)))
	got := execute(t, files, "refs", "-f", "-", "--secret", "partners")
	assert.Equal(t, `If it were deleted:
OBJECT                      SEVERITY   FINDING
KongClusterPlugin clients   broken     its config has the ID of the CA in Secret default/partners; Kong loses that CA
Secret default/partners     broken     it is labelled as a CA; Kong loses that CA
`, got.stdout)
	assert.NotContains(t, got.stderr, "No references found")
}

func newCA(t *testing.T) string {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

func TestRefsToOneSecretSaysWhatItLeavesOut(t *testing.T) {
	files := secureService + route("HTTPRoute", "web", onEdge("")) + ingress("lacks-service", "kong", "c.example.com", "") +
		ingress("theirs", "internal", "a.example.com", "wanted") + ingress("unrelated", "internal", "b.example.com", "other")
	got := deletionOf(t, files, "--secret", "wanted")
	assert.Equal(t, "[{HTTPRoute books/web} {Ingress books/lacks-service} {Ingress books/theirs} {Service books/vault}]",
		fmt.Sprint(got.LeftOut))
	assert.Contains(t, execute(t, files, "refs", "-f", "-", "--secret", "wanted").stderr, "Left out, so this answer may be incomplete:")
}

func TestRefsSaysWhyItShowsNoHarm(t *testing.T) {
	args := []string{"refs", "-f", teamFile, "--secret", "legacy-tls"}
	assert.Contains(t, execute(t, "", args...).stderr, "Secret books/legacy-tls is not in the files; --assume-secrets shows")
	assert.Regexp(t, `Secret books/legacy-tls +assumed\n\nIf it were deleted:`, execute(t, "", append(args, "--assume-secrets")...).stdout)
	assert.Contains(t, execute(t, "", append(args, "--assume-secrets", "-o", "dot")...).stderr, "If it were deleted:")
}
