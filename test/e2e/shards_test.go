package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	addressOfA = "192.0.2.251"
	addressOfB = "192.0.2.252"
)

// inShard labels the one object of a manifest.
func inShard(name, manifest string) string {
	return strings.Replace(manifest, "metadata: {", "metadata: {labels: {shard: "+name+"}, ", 1)
}

// newShard returns an env with a Kong and an audited account of its own. All shards of an env
// have one class, one controller name, and one namespace and --election-id for their Leases.
func (e *env) newShard(name, selector, flavor string) *env {
	s := e.replica()
	s.kong = e.newKong(gateway.Options{Flavor: flavor})
	s.flags = slices.Concat(e.flags, []string{"--watch-label-selector=" + selector, "--force-leader-election=enabled", "--election-id=" + e.ns})
	account, err := e.cluster.ControllerAccount(e.t.Context(), sandbox.AuditedNamespace, e.ns+"-"+name)
	require.NoError(e.t, err)
	s.account = account
	return s
}

func (e *env) audit() []sandbox.AuditEntry {
	entries, err := e.cluster.Audit(e.account)
	require.NoError(e.t, err)
	return entries
}

// statusWrites returns the controller's writes of status and of Events, in order, as resource/name.
func (e *env) statusWrites() (writes []string) {
	for _, entry := range e.audit() {
		if entry.Subresource == "status" || entry.Resource == "events" {
			writes = append(writes, entry.Resource+"/"+entry.Name)
		}
	}
	return writes
}

// selectsOnlyRoutesAndConsumers checks the label selector of each list and watch in the audit log.
func (e *env) selectsOnlyRoutesAndConsumers(selector string) {
	filtered := []string{
		"ingresses", "tcpingresses", "udpingresses", "kongconsumers", "httproutes", "grpcroutes", "tlsroutes", "tcproutes", "udproutes",
	}
	unfiltered := []string{
		"kongplugins", "kongclusterplugins", "kongupstreampolicies", "backendtlspolicies", "kongvaults", "referencegrants",
		"ingressclasses", "gatewayclasses", "gateways", "listenersets",
	}
	seen := map[string]bool{}
	for _, entry := range e.audit() {
		if entry.Verb != "list" && entry.Verb != "watch" {
			continue
		}
		seen[entry.Verb+" "+entry.Resource] = true
		switch got := entry.Query.Get("labelSelector"); {
		case slices.Contains(filtered, entry.Resource):
			assert.Equal(e.t, selector, got, "%+v", entry)
		case entry.Resource == "secrets", entry.Resource == "configmaps":
			assert.Contains(e.t, []string{"", "konghq.com/ca-cert=true"}, got, "%+v", entry)
		case entry.Resource == "endpointslices":
			assert.Regexp(e.t, `^(kubernetes.io/service-name in \([^)]*\))?$`, got, "%+v", entry)
		default:
			assert.Empty(e.t, got, "%+v", entry)
		}
	}
	for _, resource := range slices.Concat(filtered, unfiltered) {
		assert.True(e.t, seen["list "+resource] && seen["watch "+resource], "no list or no watch of %s", resource)
	}
}

// usedByShards checks how many shards have a condition in the status of a vault, a plugin or a policy.
func (e *env) usedByShards(manifest string, want int) check {
	return e.statusHas(manifest, "the number of shards' conditions", func(s gatewayStatus) any {
		conditions := s.Conditions
		for _, ancestor := range s.Ancestors {
			conditions = append(conditions, ancestor.Conditions...)
		}
		return len(slices.DeleteFunc(conditions, func(c metav1.Condition) bool { return !strings.HasPrefix(c.Type, "refgate/") }))
	}, want)
}

func TestTwoShardsSplitACluster(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	a, b := e.newShard("a", "shard=a", "traditional_compatible"), e.newShard("b", "shard!=a", "expressions")

	// The Gateway is a's, and only a route of b's needs the BackendTLSPolicy. Both use the rest.
	edge, tlsPolicy := gatewayWith("edge", httpListener), backendTLSPolicy("v1", "secure", "ConfigMap", "ca")
	auth := plugin("auth", "key-auth")
	upstreamPolicy := "apiVersion: configuration.konghq.com/v1beta1\nkind: KongUpstreamPolicy\nmetadata: {name: spread}\nspec: {algorithm: least-connections}"
	vault := "apiVersion: configuration.konghq.com/v1alpha1\nkind: KongVault\n" +
		"metadata: {name: $NS, annotations: {kubernetes.io/ingress.class: $NS}}\nspec: {backend: env, prefix: from-env}"
	ingressA, ingressB := ingress{name: "a", plugins: "auth"}.yaml(), ingress{name: "b", plugins: "auth"}.yaml()
	routeA, routeB := httpRoute{name: "route-a"}.yaml(), httpRoute{name: "route-b", backend: "{name: secure, port: 80}"}.yaml()
	secure := e.newEcho(sandbox.EchoOptions{Name: "secure", Certificate: e.ca.Issue(host("secure"))})
	e.apply(
		inShard("a", edge), inShard("b", auth), vault, upstreamPolicy, service("echo", e.echo, fields{"konghq.com/upstream-policy": "spread"}),
		labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), service("secure", secure, nil), tlsPolicy,
		apiKey("alice", "of-alice"), apiKey("bob", "of-bob"),
		inShard("a", ingressA), inShard("a", routeA), inShard("a", consumer("alice", "alice")),
		ingressB, routeB, consumer("bob", "bob"),
	)
	a.startWithWebhook("v1", "--publish-status-address="+addressOfA)
	b.start("--publish-status-address=" + addressOfB)

	e.eventually(
		a.answers(request{host: "a", key: "of-alice"}, 200), a.answers(request{host: "route-a"}, 200),
		b.answers(request{host: "b", key: "of-bob"}, 200), b.answers(request{host: "route-b"}, 200),
	)
	e.now(
		a.answers(request{host: "b", key: "of-alice"}, 404), a.answers(request{host: "route-b"}, 404),
		b.answers(request{host: "a", key: "of-bob"}, 404), b.answers(request{host: "route-a"}, 404),
		a.answers(request{host: "a", key: "of-bob"}, 401), b.answers(request{host: "b", key: "of-alice"}, 401),
		a.configHas("of-bob", false), b.configHas("of-alice", false),
	)

	e.eventually(
		e.published("a", addressOfA), e.published("b", addressOfB), e.says(routeA, "Programmed=True"), e.says(routeB, "Programmed=True"),
		e.programmed(consumer("alice"), metav1.ConditionTrue), e.programmed(consumer("bob"), metav1.ConditionTrue),
		e.says(gatewayClass, "Accepted=True"), e.statusHas(gatewayClass, "whether it has b's router", func(s gatewayStatus) any {
			return strings.Contains(s.Conditions[0].Message, "expressions")
		}, true),
		e.says(edge, "Programmed=True"), e.addressed(edge, addressOfA), e.attached(edge, 1),
		e.says(tlsPolicy, "Accepted=True"), e.usedByShards(tlsPolicy, 1),
		e.says(upstreamPolicy, "Programmed=True"), e.usedByShards(upstreamPolicy, 2),
		e.says(auth, "Programmed=True"), e.usedByShards(auth, 2), e.says(vault, "Programmed=True"), e.usedByShards(vault, 2),
	)

	// A new Ingress makes a shard look at every status again. The first round lets writes that are under way end.
	round := func(name string) {
		e.apply(inShard("a", ingress{name: name + "-a"}.yaml()), ingress{name: name + "-b"}.yaml())
		e.eventually(e.published(name+"-a", addressOfA), e.published(name+"-b", addressOfB))
	}
	round("first")
	writesOfA, writesOfB := len(a.statusWrites()), len(b.statusWrites())
	round("second")
	assert.Equal(t, []string{"ingresses/second-a"}, a.statusWrites()[writesOfA:])
	assert.Equal(t, []string{"ingresses/second-b"}, b.statusWrites()[writesOfB:])
	assert.NotContains(t, b.statusWrites(), "gateways/edge")
	assert.NotContains(t, a.statusWrites(), "backendtlspolicies/secure")

	// The webhook is a's, and so is the username alice.
	namesake := strings.Replace(consumer("namesake"), "username: namesake", "username: alice", 1)
	e.now(e.refused(inShard("a", namesake), "username is already"), e.admitted(namesake))

	translated := e.refgate("", "translate", "--watch-namespace="+e.ns, "--watch-label-selector=shard=a")
	assert.Contains(t, translated.stdout, host("a"))
	assert.NotContains(t, translated.stdout, host("b"))

	// Relabelling moves objects, and the status of the Gateway.
	e.apply(ingressA, consumer("alice", "alice"), edge, inShard("a", routeB))
	e.eventually(
		a.answers(request{host: "a"}, 404), a.configHas("of-alice", false), b.answers(request{host: "a", key: "of-alice"}, 200),
		b.answers(request{host: "route-b"}, 404), a.answers(request{host: "route-b"}, 200),
		e.published("a", addressOfB), e.addressed(edge, addressOfB), e.attached(edge, 0),
	)
	round("third")
	e.eventually(e.says(tlsPolicy, "Accepted=True"), e.usedByShards(tlsPolicy, 1), e.usedByShards(auth, 1))

	a.selectsOnlyRoutesAndConsumers("shard=a")
	b.selectsOnlyRoutesAndConsumers("shard!=a")
	assert.NotContains(t, a.controller.Log()+b.controller.Log(), "keeps overwriting")
}

func TestShardGivesWayToAnInstallThatHasNoSelector(t *testing.T) {
	e := newEnv(t)
	a := e.newShard("a", "shard=a", "traditional_compatible")
	e.start()
	a.start("--publish-status-address=" + addressOfA)
	e.apply(inShard("a", ingress{name: "contested"}.yaml()))
	e.eventually(a.logged("keeps overwriting", "Ingress $NS/contested"), e.published("contested", publishedIP))

	writes := len(a.statusWrites())
	e.apply(inShard("a", ingress{name: "later"}.yaml()))
	e.eventually(a.logged("keeps overwriting", "Ingress $NS/later"))
	assert.NotContains(t, a.statusWrites()[writes:], "ingresses/contested")
}
