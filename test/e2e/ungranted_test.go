package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A mover is a referrer that is pointed at one source after another.
type mover struct {
	referrerKind
	id string
	// versions has the content of each of its sources, by the source's suffix.
	versions map[string]version
}

func (m mover) sourceName(suffix string) string { return m.id + "-" + suffix }

// pointAt makes a new source and has the referrer name it.
func (m mover) pointAt(e *env, suffix string) {
	name := m.sourceName(suffix)
	m.versions[suffix] = version{name: name, pair: e.ca.Issue(name, host("*")), ca: e.ca.Renew()}
	e.apply(m.source(name, m.versions[suffix]), m.referrer(e, m.id, name))
}

func (m mover) isAdvised(e *env, suffix string) check {
	return e.warned(fmt.Sprintf(m.warns, m.id), "$NS/"+m.sourceName(suffix)+" is forbidden", "`refgate rbac`")
}

func TestReferenceMovesToASecretThatIsNotGrantedYet(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	useStreamPorts(e, "")
	useTLSBackend(e)
	var movers []mover
	for i, kind := range slices.Concat(referrerKinds, gatewayReferrerKinds) {
		movers = append(movers, mover{referrerKind: kind, id: fmt.Sprint("r", i), versions: map[string]version{}})
	}
	pointAt := func(suffix string) {
		for _, m := range movers {
			m.pointAt(e, suffix)
		}
	}
	each := func(checkOf func(mover) check) (checks []check) {
		for _, m := range movers {
			checks = append(checks, func() error {
				if err := checkOf(m)(); err != nil {
					return fmt.Errorf("%s: %w", m.name, err)
				}
				return nil
			})
		}
		return checks
	}
	pointAt("old")
	e.grantReferences()
	e.launchWithoutSecrets("named")
	e.eventually(each(func(m mover) check { return m.uses(e, m.id, m.versions["old"]) })...)

	var open []request
	for _, m := range movers {
		if plain := (request{host: m.id}); e.answers(plain, 200)() == nil {
			open = append(open, plain)
		}
	}
	e.onlyAnswers(open, []int{200}, func() {
		pointAt("new")
		e.eventually(each(func(m mover) check { return m.isAdvised(e, "new") })...)
		e.flush()
		e.now(each(func(m mover) check {
			if m.name == "KongConsumer credentials" { // Taking a credential off a consumer revokes it.
				return e.answers(request{host: m.id, key: m.versions["old"].name}, 401)
			}
			return all(m.uses(e, m.id, m.versions["old"]), e.warned(fmt.Sprintf(m.warns, m.id), "`refgate rbac`", "a restart"))
		})...)

		e.grantReferences()
		e.eventually(each(func(m mover) check { return m.uses(e, m.id, m.versions["new"]) })...)
	})
	count := float64(len(movers))
	e.eventually(e.holds(count), e.metric("refgate_references", count), e.metric("refgate_watches", count),
		e.metric("refgate_retained_versions", 0))

	pointAt("next")
	e.eventually(each(func(m mover) check { return m.isAdvised(e, "next") })...)
	for _, m := range movers {
		e.delete(m.source(m.sourceName("new"), m.versions["new"]))
	}
	e.eventually(each(func(m mover) check { return m.lacks(e, m.id) })...)
	e.eventually(e.holds(0), e.metric("refgate_references", count))
}

func TestWhatIsNotHeldBackForASecretThatIsNotGranted(t *testing.T) {
	e := newEnv(t)
	pair := e.ca.Issue(host("*"))
	e.apply(keyAuthConfig("old"), tlsSecret("pair", pair), ingress{name: "web", tlsSecret: "pair"}.yaml(),
		plugin("inline", "key-auth"), ingress{name: "inline", plugins: "inline"}.yaml())
	e.apply(secret("names", fields{"value": `["apikey"]`}), secret("teapot", fields{"config": "status_code: 418"}))
	e.apply(secret("shared", fields{"value": `["apikey"]`}), secret("hide", fields{"value": "true"}))
	withTwoPatches := func(name, keyNames, hideCredentials string) string {
		const patch = "{path: %s, valueFrom: {secretKeyRef: {name: %s, key: value}}}"
		return plugin(name, "key-auth",
			fmt.Sprintf("configPatches: ["+patch+", "+patch+"]", "/key_names", keyNames, "/hide_credentials", hideCredentials))
	}
	for name, manifest := range map[string]string{
		"restarted": plugin("restarted", "key-auth", configFrom("old")),
		"patched":   plugin("patched", "key-auth", configPatch("/key_names", "names")),
		"tightened": plugin("tightened", "key-auth", "config: {run_on_preflight: false}", configPatch("/key_names", "names")),
		"hidden":    plugin("hidden", "key-auth", "config: {key_names: [apikey], hide_credentials: true}"),
		"listed":    plugin("listed", "key-auth", "config: {key_names: [apikey, hidden]}"),
		"narrowed":  plugin("narrowed", "ip-restriction", "config: {deny: [192.0.2.99]}"),
		"shared":    withTwoPatches("shared", "shared", "hide"),
		"stop":      plugin("stop", "request-termination", configFrom("teapot")),
	} {
		e.apply(manifest, ingress{name: name, plugins: name}.yaml())
	}
	e.apply(plugin("dormant", "key-auth", configFrom("old"), "disabled: true"), ingress{name: "dormant", plugins: "dormant"}.yaml(),
		plugin("widened", "key-auth", configFrom("old"), "protocols: [https]"), ingress{name: "widened", plugins: "widened"}.yaml(),
		consumer("names-the-absent-one", "absent"))
	e.grantReferences()
	e.launchWithoutSecrets("named")
	e.eventually(e.presents("web", pair), e.answers(request{host: "patched"}, 401), e.answers(request{host: "dormant"}, 200),
		e.programmed(plugin("widened", "key-auth"), metav1.ConditionTrue))

	e.run("an edit that does more than name another Secret", func(e *env) {
		e.apply(ingress{name: "web", tlsSecret: "new", path: "/only"}.yaml())
		e.eventually(e.answers(request{host: "web"}, 404), e.presentsDefault("web"), e.warned("Ingress/web", "`refgate rbac`"))
	})
	e.run("a guard that was switched off", func(e *env) {
		e.apply(plugin("dormant", "key-auth", configFrom("new"), "disabled: false"))
		e.eventually(closed(e, "dormant"))
	})
	e.run("a guard that is to cover other protocols", func(e *env) {
		e.apply(plugin("widened", "key-auth", configFrom("new"), "protocols: [http, https]"))
		e.eventually(closed(e, "widened"))
	})
	e.run("a guard whose inline config changes too", func(e *env) {
		e.apply(plugin("tightened", "key-auth", "config: {run_on_preflight: true}", configPatch("/key_names", "new")))
		e.eventually(closed(e, "tightened"))
	})
	e.run("but not one whose inline value moves into the Secret", func(e *env) {
		e.apply(plugin("hidden", "key-auth", "config: {hide_credentials: true}", configPatch("/key_names", "new")))
		e.apply(plugin("listed", "key-auth", "config: {key_names: [apikey]}", configPatch("/key_names/-", "new")))
		e.eventually(e.warned("KongPlugin/hidden", "is retained"), e.warned("KongPlugin/listed", "is retained"))
		e.now(e.answers(request{host: "hidden"}, 401), e.answers(request{host: "listed"}, 401))
	})
	e.run("a guard that gets one more setting", func(e *env) {
		e.apply(plugin("narrowed", "ip-restriction", "config: {deny: [192.0.2.99]}", configPatch("/allow", "new")))
		e.eventually(closed(e, "narrowed"))
	})
	e.run("a guard whose other Secret changes meanwhile", func(e *env) {
		e.apply(withTwoPatches("shared", "shared", "new"))
		e.eventually(e.warned("KongPlugin/shared", "is retained"))
		e.apply(secret("shared", fields{"value": `["renamed"]`}))
		e.eventually(closed(e, "shared"))
	})
	e.run("a plugin that is switched off", func(e *env) {
		e.now(e.answers(request{host: "stop"}, 418))
		e.apply(plugin("stop", "request-termination", configFrom("new"), "disabled: true"))
		e.eventually(e.answers(request{host: "stop"}, 200))
	})
	e.run("a plugin that also names an absent Secret", func(e *env) {
		e.apply(plugin("patched", "key-auth", configPatch("/key_names", "new")))
		e.eventually(e.warned("KongPlugin/patched", "is retained"))
		const patch = "{path: /key_names, valueFrom: {secretKeyRef: {name: %s, key: value}}}"
		e.apply(plugin("patched", "key-auth", fmt.Sprintf("configPatches: ["+patch+", "+patch+"]", "new", "absent")))
		e.eventually(closed(e, "patched"))
	})
	e.run("a restart", func(e *env) {
		restarted := plugin("restarted", "key-auth", configFrom("new"))
		e.apply(restarted, plugin("inline", "key-auth", configFrom("new")))
		e.eventually(e.programmed(restarted, metav1.ConditionFalse, "`refgate rbac`", "is retained"), e.warned("KongPlugin/inline", "is retained"))
		e.now(e.answers(request{host: "restarted"}, 401), e.answers(request{host: "inline"}, 401))
		e.restart()
		e.eventually(closed(e, "restarted"), closed(e, "inline"))
	})
}

func twoTLSListeners(refOfA, refOfB string) string {
	const listener = "{name: %s, protocol: HTTPS, port: 8443, hostname: %s, tls: {certificateRefs: [%s]}}"
	return gatewayWith("edge", httpListener, fmt.Sprintf(listener, "a", host("a"), refOfA), fmt.Sprintf(listener, "b", host("b"), refOfB))
}

func TestWaitForAGrantCostsNoOtherListenerItsCertificate(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	other := *e
	other.ns += "-other"
	require.NoError(t, e.cluster.CreateNamespace(t.Context(), other.ns))
	e.flags = append(e.flags, "--watch-namespace="+other.ns)
	allowance := gatewayObject("v1", "ReferenceGrant", "edge",
		"from: [{namespace: "+e.ns+", group: gateway.networking.k8s.io, kind: Gateway}]", `to: [{group: "", kind: Secret}]`)
	a, b1, b2 := e.ca.Issue(host("a")), e.ca.Issue(host("b")), e.ca.Issue(host("b"))
	const foreignB1 = "{name: b1, namespace: $NS-other}"
	other.apply(tlsSecret("b1", b1), allowance)
	e.apply(tlsSecret("a1", a), tlsSecret("b2", b2), twoTLSListeners("{name: a1}", foreignB1), consumer("has-it-granted", "b2"))
	e.grantReferences()
	e.launchWithoutSecrets("named")
	startWaiting := func(e *env, ungranted, refOfB string) {
		e.apply(twoTLSListeners("{name: a1}", foreignB1))
		e.eventually(e.presents("a", a), e.presents("b", b1))
		e.apply(twoTLSListeners("{name: "+ungranted+"}", refOfB))
		e.eventually(e.warned("Gateway/edge", ungranted+" is forbidden"))
		e.now(e.presents("a", a))
	}

	e.run("the other has no certificate, before or after", func(e *env) {
		e.apply(twoTLSListeners("{name: a1}", "{name: never-issued}"))
		e.eventually(e.presents("a", a), e.configHasCert(b1, false))
		e.apply(twoTLSListeners("{name: a0}", "{name: b0}"))
		e.eventually(e.warned("Gateway/edge", "a0 is forbidden"))
		e.flush()
		e.now(e.presents("a", a))
	})
	e.run("a ReferenceGrant comes back", func(e *env) {
		startWaiting(e, "a2", foreignB1)
		other.delete(allowance)
		e.eventually(e.configHasCert(b1, false))
		other.apply(allowance)
		e.eventually(e.presents("b", b1))
	})
	e.run("the other's old Secret is deleted", func(e *env) {
		startWaiting(e, "a3", "{name: b2}")
		other.delete(tlsSecret("b1", b1))
		e.eventually(e.presents("b", b2))
	})
}

// The Roles of refgate rbac have only the names that objects have now, so they take away the one that is still served.
func TestSecretServesOnWhenItsGrantGoesFirst(t *testing.T) {
	e := newEnv(t)
	e.useProxy()
	app := ingress{name: "app", plugins: "guard"}.yaml()
	e.apply(keyAuthConfig("old"), secret("new", fields{"config": "key_names: [renamed]"}), plugin("guard", "key-auth", configFrom("old")), app)
	e.grantReferences()
	e.launchWithoutSecrets("named")
	e.eventually(e.answers(request{host: "app"}, 401))

	e.onlyAnswers([]request{{host: "app"}}, []int{401}, func() {
		retried := e.refuse(http.StatusForbidden, forSecret("new")) // As if its next retry were still to come.
		e.apply(plugin("guard", "key-auth", configFrom("new")))
		e.eventually(retried, e.warned("KongPlugin/guard", "is retained"))
		e.grantReferences()
		e.eventually(func() error {
			e.proxy.CutWatches()
			return e.logged("Cannot watch", "name=old", "forbidden")()
		})
		e.flush()
		e.heal()
		e.eventually(e.configHas("renamed", true), e.holds(1))
	})
}
