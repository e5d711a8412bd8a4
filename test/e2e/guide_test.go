package e2e

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/traffic"
)

const (
	partnerKey = "key-of-the-partner"
	badGateway = "An invalid response was received from the upstream server"
)

// guideSections has a test for each heading of the guide. Each starts from the state that the one before it has left.
var guideSections = map[string]func(reader){
	"An Ingress":                   followIngress,
	"TLS with cert-manager":        followTLS,
	"A canary":                     followCanary,
	"gRPC":                         followGRPC,
	"API keys":                     followAPIKeys,
	"JWT":                          followJWT,
	"Rate limits":                  followRateLimits,
	"CORS":                         followCORS,
	"mTLS to a backend":            followBackendTLS,
	"Why do I get 404, 502 or 503": followErrors,
}

// The test runs the commands of docs/guide.md from top to bottom. It has a cluster to itself, since the examples name the class "kong".
func TestGuideForApplicationTeams(t *testing.T) {
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	require.NoError(t, err)
	e := newClusterEnv(t, sandbox.KongCRDs(), gatewayCRDs, sandbox.Path("test", "testdata", "cert-manager"))
	e.kong.Stop() // It has neither of the two routers.
	e.ns = "default"
	require.NoError(t, e.cluster.CreateNamespace(t.Context(), e.ns))

	kongs, args := map[string]*gateway.Gateway{}, []string{"--publish-status-address=" + publishedIP}
	listeners := []gateway.Listener{{Kind: gateway.HTTP, Port: 80}, {Kind: gateway.HTTPS, Port: 443}}
	for _, flavor := range []string{"traditional", "expressions"} {
		kongs[flavor] = e.newKong(gateway.Options{Flavor: flavor, Listeners: listeners})
		args = append(args, "--kong-admin-url="+kongs[flavor].AdminURL())
	}
	e.launchWith(sandbox.ControllerOptions{Args: args})
	require.NoError(t, e.controller.WaitReady(t.Context()))

	guide, err := os.ReadFile(sandbox.Path("docs", "guide.md"))
	require.NoError(t, err)
	sections, dir := strings.Split(string(guide), "\n## ")[1:], newShellDir(e)
	require.Len(t, sections, len(guideSections))
	var steps []step
	for _, section := range sections {
		heading, _, _ := strings.Cut(section, "\n")
		require.Contains(t, guideSections, heading)
		steps = append(steps, step{heading, func(e *env) { guideSections[heading](reader{e, section, dir, kongs}) }})
	}
	e.runSteps(steps)
}

func hostHeader(got sandbox.Echoed) string { return got.Host }

func followIngress(r reader) {
	r.apply(r.echo.EndpointSlice("web"))
	r.runCommands()
	r.eventually(r.gets(get("http://shop.example.com/cart", nil), atBackend(uri, "/cart"), atBackend(hostHeader, "shop.example.com")))
}

func followTLS(r reader) {
	r.runCommands()
	page := get("https://shop.example.com/", nil)
	redirects := r.gets(get("http://shop.example.com/cart", nil), withStatus(308), withHeader("Location", "https://shop.example.com/cart"))
	r.eventually(
		redirects,
		r.gets(page, withCertificate("default"), atBackend(backendName, "echo")),
		r.warned("Ingress/shop", "Secret default/shop-tls does not exist"),
	)
	issueLikeCertManager(r, "shop")
	r.eventually(redirects, r.gets(page, withCertificate("shop.example.com"), atBackend(backendName, "echo")))

	r.apply(r.ca.Issue("renewed", "shop.example.com").Secret("shop-tls"))
	r.eventually(r.gets(page, withCertificate("renewed")))
}

// issueLikeCertManager takes the Issuer, host and Secret from an Ingress. It writes the Secret once its challenges can be reached.
func issueLikeCertManager(r reader, ingressName string) {
	var secured networkingv1.Ingress
	require.NoError(r.t, r.read(ingress{name: ingressName}.yaml(), &secured))
	hostName, secretName := secured.Spec.TLS[0].Hosts[0], secured.Spec.TLS[0].SecretName
	class := r.shell("kubectl get issuer " + secured.Annotations["cert-manager.io/issuer"] +
		" -o 'jsonpath={.spec.acme.solvers[0].http01.ingress.ingressClassName}'")

	// Releases of cert-manager differ in the type of path, so there is a challenge of each.
	solver := docs(service("solver", r.newEcho(sandbox.EchoOptions{Name: "solver"}), nil), fmt.Sprintf(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: solver
  annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: "0.0.0.0/0,::/0"}
spec:
  ingressClassName: %[1]s
  rules:
    - host: %[2]s
      http:
        paths:
          - {path: /.well-known/acme-challenge/one, pathType: Exact, backend: %[3]s}
          - {path: /.well-known/acme-challenge/two, pathType: ImplementationSpecific, backend: %[3]s}
`, class, hostName, "{service: {name: solver, port: {number: 80}}}"))
	r.apply(solver)
	for _, token := range []string{"one", "two"} {
		r.eventually(r.gets(get("http://"+hostName+"/.well-known/acme-challenge/"+token, nil), atBackend(backendName, "solver")))
	}
	r.delete(solver)
	r.apply(r.ca.Issue(hostName).Secret(secretName))
}

func followCanary(r reader) {
	r.apply(r.newEcho(sandbox.EchoOptions{Name: "canary"}).EndpointSlice("web-canary"))
	r.runCommands()
	fromCanary := atBackend(backendName, "canary")
	r.eventually(r.gets(get("http://www.example.com/", fields{"x-canary": "always"}), fromCanary))
	r.eventually(func() error { // A load meanwhile would start the balancer's round again.
		canaries := 0
		count := func(answer traffic.Answer) error {
			if fromCanary(answer) == nil {
				canaries++
			}
			return nil
		}
		for range 50 {
			if err := r.gets(get("http://www.example.com/", nil), withStatus(200), count)(); err != nil {
				return err
			}
		}
		return equal("the canary's share of 50 requests to each gateway", 5*len(r.kongs), func() (int, error) { return canaries, nil })()
	})
	for range 5 {
		r.now(r.gets(get("http://www.example.com/", fields{"x-canary": "always"}), fromCanary))
	}
}

func followGRPC(r reader) {
	ip, err := r.network.NewIP()
	require.NoError(r.t, err)
	stop, err := traffic.Endpoint{Name: "orders", Address: ip + ":9000"}.Start(r.network)
	require.NoError(r.t, err)
	r.t.Cleanup(stop)
	r.apply(endpoints("orders", "grpc", ip, 9000))
	r.runCommands()
	issueLikeCertManager(r, "orders")
	r.eventually(r.gets(get("grpcs://orders.example.com/shop.Orders/List", nil),
		withCertificate("orders.example.com"),
		expectPart("the code", "OK", func(a traffic.Answer) string { return a.GRPC }),
		expectPart("the method", "/shop.Orders/List", func(a traffic.Answer) string { return a.Seen.Path }),
	))
}

func callAPI(key string) scenario.Call { return get("http://api.example.com/", fields{"apikey": key}) }

func followAPIKeys(r reader) {
	r.runCommands()
	refused := r.asQuoted(401, "Unauthorized")
	r.eventually(
		r.gets(callAPI(partnerKey), atBackend(header("X-Consumer-Username"), "partner"), atBackend(header("apikey"), "")),
		r.gets(get("http://api.example.com/", nil), r.asQuoted(401, "No API key found in request")),
		r.gets(callAPI("wrong"), refused),
	)
	r.delete(secret("partner-key", nil))
	r.eventually(r.gets(callAPI(partnerKey), refused))

	r.apply(apiKey("partner-key", partnerKey)) // Later sections use it.
	r.eventually(r.gets(callAPI(partnerKey), withStatus(200)))
}

func followJWT(r reader) {
	signer, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(r.t, err)
	stranger, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(r.t, err)
	public, err := x509.MarshalPKIXPublicKey(signer.Public())
	require.NoError(r.t, err)
	r.writeFile("public.pem", sandbox.PEM("PUBLIC KEY", public))
	r.runCommands()

	const url, issuer = "http://account.example.com/", "https://login.example.com"
	withToken := func(key *rsa.PrivateKey, iss string, life time.Duration) scenario.Call {
		encode := base64.RawURLEncoding.EncodeToString
		claims := fmt.Appendf(nil, `{"iss":%q,"exp":%d}`, iss, time.Now().Add(life).Unix())
		signed := encode([]byte(`{"alg":"RS256","typ":"JWT"}`)) + "." + encode(claims)
		digest := sha256.Sum256([]byte(signed))
		signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
		require.NoError(r.t, err)
		return get(url, fields{"Authorization": "Bearer " + signed + "." + encode(signature)})
	}
	r.eventually(
		r.gets(withToken(signer, issuer, time.Hour), atBackend(header("X-Consumer-Username"), "login")),
		r.gets(get(url, nil), r.asQuoted(401, "Unauthorized")),
		r.gets(withToken(signer, issuer, -time.Hour), r.asQuoted(401, "token expired")),
		r.gets(withToken(signer, "someone else", time.Hour), r.asQuoted(401, "No credentials found for given 'iss'")),
		r.gets(withToken(stranger, issuer, time.Hour), r.asQuoted(401, "Invalid signature")),
	)
}

func followRateLimits(r reader) {
	r.runCommands()
	r.eventually(r.gets(callAPI(partnerKey), withHeader("RateLimit-Limit", "5")))
	saysWhen := expectPart("having Retry-After", true, func(a traffic.Answer) bool { return a.Header.Get("Retry-After") != "" })
	r.eventually(r.gets(callAPI(partnerKey), r.asQuoted(429, "API rate limit exceeded"), saysWhen))
}

func followCORS(r reader) {
	r.runCommands()
	const url, origin = "http://api.example.com/", "https://shop.example.com"
	allowed := withHeader("Access-Control-Allow-Origin", origin)
	preflight := scenario.Call{
		URL: url, Method: http.MethodOptions, Headers: fields{"Origin": origin, "Access-Control-Request-Method": "POST"},
	}
	r.eventually(
		r.gets(preflight, withStatus(200), allowed, withHeader("Access-Control-Allow-Headers", "apikey,content-type")),
		r.gets(get(url, fields{"Origin": origin}), withStatus(401), allowed),
		r.gets(get(url, fields{"Origin": origin, "apikey": partnerKey}), withStatus(200), allowed, withHeader("RateLimit-Limit", "")),
	)
}

func followBackendTLS(r reader) {
	backend := r.newEcho(sandbox.EchoOptions{Name: "payments", Certificate: r.ca.Issue("payments.internal"), ClientCAs: r.ca.Pool()})
	r.apply(endpoints("payments", "https", backend.IP, sandbox.EchoPort))
	pair := r.ca.Issue("kong")
	r.writeFile("client.crt", pair.CertPEM)
	r.writeFile("client.key", pair.KeyPEM)
	r.writeFile("ca.crt", r.ca.CertPEM)
	r.runCommands()

	call := get("http://pay.example.com/", nil)
	works := r.gets(call, atBackend(clientName, "kong"),
		atBackend(hostHeader, "payments.internal:8080"), atBackend(header("X-Forwarded-Host"), "pay.example.com"))
	r.eventually(works)
	saysBadGateway := expectPart("the message", badGateway, func(a traffic.Answer) string { return a.Message })
	for _, removal := range []string{"ingress payments konghq.com/preserve-host-", "service payments konghq.com/host-header-"} {
		r.shell("kubectl annotate " + removal)
		r.eventually(r.gets(call, withStatus(502), saysBadGateway))
		r.shell("kubectl apply -f examples/backend-mtls.yaml")
		r.eventually(works)
	}
}

func followErrors(r reader) {
	out := r.runCommands()
	assert.Contains(r.t, out, "Service default/web gets GET /cart")
	assert.Contains(r.t, out, "Secret default/shop-tls does not exist")

	gone := r.newEcho(sandbox.EchoOptions{Name: "gone"})
	gone.Close()
	ours := func(i ingress) string { return strings.ReplaceAll(i.yaml(), "$NS", "kong") }
	r.apply(
		ingress{name: "other-class"}.yaml(),
		service("not-listening", gone, nil), ours(ingress{name: "not-listening", service: "not-listening"}),
		ours(ingress{name: "no-service", service: "missing"}),
		ours(ingress{name: "no-port", service: "orders"}),
		httpRoute{name: "no-backend", parent: "{name: public}", backend: "{name: missing, port: 80}"}.yaml(),
	)
	r.shell("kubectl delete kongplugin/login-token secret/kong-client endpointslice/web")

	call := func(name string) scenario.Call { return get("https://"+host(name)+"/", nil) }
	const closed = ": this route is closed until its configuration is repaired"
	noRoute := r.asQuoted(404, "no Route matched with those values")
	noPeer := r.asQuoted(503, "failure to get a peer from the ring-balancer")
	r.eventually(
		r.gets(call("not-listening"), r.asQuoted(502, badGateway)),
		r.gets(call("shop"), noPeer), r.gets(call("no-service"), noPeer), r.gets(call("no-port"), noPeer),
		r.gets(call("account"), r.asQuoted(503, "Service Unavailable"+closed)),
		r.gets(call("pay"), r.asQuoted(503, "Service Unavailable"+closed)),
		r.gets(get("http://no-backend.example.com/", nil), r.asQuoted(500, "Internal Server Error"+closed)),
		r.gets(call("unknown"), noRoute), r.gets(call("other-class"), noRoute),
		r.warned("Ingress/no-service", "Service default/missing does not exist"),
		r.warned("Ingress/account", "KongPlugin default/login-token does not exist"),
		r.notWarned("Ingress/not-listening"),
	)
}
