package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/recording"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	applyFailed = "^KongConfigurationApplyFailed"
	// hush is in the Secrets of refused objects.
	hush = "hush-hush"
)

func (e *env) isolates(objects float64) check { return e.metric("refgate_isolated_objects", objects) }

// applyPoison applies one poisoned object for each part of a config, and returns
// how many that is and a check that each has been set aside, with its effects.
func (e *env) applyPoison() (objects float64, setAside check) {
	e.apply(
		ingress{name: "route", annotations: poisoned}.yaml(),
		ingress{name: "generated", annotations: fields{"konghq.com/rewrite": "/" + poison}}.yaml(),
		service("bad", e.echo, poisoned), ingress{name: "service", service: "bad"}.yaml(),
		"apiVersion: configuration.konghq.com/v1beta1\nkind: KongUpstreamPolicy\nmetadata: {name: bad}\nspec: {algorithm: consistent-hashing, hashOn: {header: poison}}",
		service("balanced", e.echo, fields{"konghq.com/upstream-policy": "bad"}), ingress{name: "policy", service: "balanced"}.yaml(),
		annotated(tlsSecret("bad-cert", e.ca.Issue("bad")), poisoned), ingress{name: "certificate", tlsSecret: "bad-cert"}.yaml(),
		annotated(labelled("Secret", "bad-ca", caLabel, caData("bad", sandbox.NewCA("bad"))), poisoned),
		secret("bad-guard", fields{"config": "key_names: [" + hush + ", poison]"}),
		plugin("bad-guard", "key-auth", configFrom("bad-guard")), ingress{name: "guard", plugins: "bad-guard"}.yaml(),
		plugin("observer", "correlation-id", "config: {header_name: poison}"), ingress{name: "observer", plugins: "observer"}.yaml(),
		plugin("first", "request-transformer", `config: {add: {headers: ["a:b"]}}`),
		plugin("second", "request-transformer", `config: {add: {headers: ["c:poison"]}}`),
		ingress{name: "merged", plugins: "first, second"}.yaml(), ingress{name: "unmerged", plugins: "first"}.yaml(),
		apiKey("bad-key", hush+poison), apiKey("good-key", "good"), consumer("bob", "bad-key", "good-key"),
		apiKey("orphaned", "orphaned"), consumer(poison, "orphaned"),
		"apiVersion: configuration.konghq.com/v1alpha1\nkind: KongVault\nmetadata: {name: $NS, annotations: {kubernetes.io/ingress.class: $NS}}\nspec: {backend: env, prefix: poison}",
	)
	checks := []check{
		e.answers(request{host: "route"}, 404), closed(e, "generated"), closed(e, "service"), e.answers(request{host: "policy"}, 200),
		e.presentsDefault("certificate"), closed(e, "guard"), e.answers(request{host: "observer"}, 200),
		closed(e, "merged"), e.answers(request{host: "unmerged"}, 200), e.notWarned("KongPlugin/first"),
		e.answers(request{host: "site", key: "good"}, 200), e.answers(request{host: "site", key: "orphaned"}, 401),
	}
	owners := []string{
		"Ingress/route", "Ingress/generated", "Service/bad", "KongUpstreamPolicy/bad", "Ingress/certificate", "Secret/bad-ca",
		"KongPlugin/bad-guard", "KongPlugin/observer", "KongPlugin/second", "KongConsumer/bob", "KongConsumer/poison", "KongVault/$NS",
	}
	for _, owner := range owners {
		checks = append(checks, e.warned(owner, applyFailed, "refused by Kong"))
	}
	return float64(len(owners)), all(checks...)
}

// Each answer names one bad entity at most, so every one hides the next.
func TestWhatKongRefusesIsSetAsideWhateverItSays(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name      string
		answer    shape
		coldStart bool
		watch     string
	}{
		{"tagged", tagged, true, "metadata"},
		{"tagged and untagged", taggedAndUntagged, false, "named"},
		{"untagged", untagged, true, "named"},
		{"blamed on another", blamedOnAnother, false, "metadata"},
		{"500", crash, true, "metadata"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			e := newEnv(t)
			site := e.applySite()
			e.kong.InterceptAdmin(refusing(poison, tc.answer))
			e.everyLoadPasses(e.kong, site, e.configHas("refgate-probe", false))
			args := []string{"--feature-gates=RewriteURIs=true", "--secret-watch=" + tc.watch}
			if !tc.coldStart {
				e.start(args...)
			}
			objects, setAside := e.applyPoison()
			if tc.coldStart {
				e.start(args...)
			}
			e.eventually(e.isolates(objects), setAside)
			if tc.coldStart {
				require.Equal(t, 1, e.kong.Loads(), "loads")
			}

			// What is set aside costs later changes nothing.
			refused := e.refusedPosts()
			e.flush()
			e.eventually(e.hasRefused(refused))
			e.now(e.notWarned("Ingress/site"), e.notWarned("KongPlugin/guard"), e.notWarned("KongConsumer/alice"))

			events, err := e.events()
			require.NoError(t, err)
			for _, value := range []string{hush, "BEGIN"} {
				require.NotContains(t, inline(events)+e.controller.Log(), value)
			}
		})
	}
}

// The answers here are Kong's own, from the recording.
func TestEveryRecordedRefusalLeadsToItsObject(t *testing.T) {
	refusals := slices.DeleteFunc(recording.Refusals(), func(r recording.Refusal) bool {
		return strings.Contains(string(r.Body), `"fields":{},"flattened_errors":{}`) // See TestRefusalWithNoDetail.
	})
	require.NotEmpty(t, refusals)

	e := newEnv(t)
	e.everyLoadPasses(e.kong, e.applySite())
	e.start()
	for i, v := range refusals {
		e.kong.InterceptAdmin(refusing(poison, func(entity, []entity) (int, any) { return v.Status, v.Body }))
		name := fmt.Sprint(poison, i)
		e.apply(ingress{name: name}.yaml())
		e.eventually(e.warned("Ingress/"+name, applyFailed))
	}
	e.eventually(e.isolates(float64(len(refusals))))
}

// Kong gives no detail only for a duplicate custom_id. That is also how it passes
// a probe, so such a duplicate cannot be searched for, and must never be sent.
func TestRefusalWithNoDetail(t *testing.T) {
	e := newEnv(t)
	e.apply(consumer("first")+"custom_id: same", consumer("second")+"custom_id: same")
	e.everyLoadPasses(e.kong, e.applySite())
	e.start()
	e.eventually(e.warned("KongConsumer/second", "custom_id"))
	require.Equal(t, 1, e.kong.Posts(), "pushes")

	e.kong.InterceptAdmin(refusing(poison, noDetail))
	bad := ingress{name: poison}.yaml()
	e.apply(bad)
	e.eventually(e.logged("no object is to blame"))
	e.now(e.isolates(0))
	e.delete(bad)
	e.flush()
}

func TestOfTwoThatKongWillNotTakeTogetherTheChangedOneGoes(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "a-edited"}.yaml(), ingress{name: "b-untouched", annotations: poisoned}.yaml())
	e.start()
	e.kong.InterceptAdmin(refusing("rival", func(bad entity, all []entity) (int, any) {
		if slices.ContainsFunc(all, func(en entity) bool { return en.has(poison) }) {
			return untagged(bad, all)
		}
		return noDetail(bad, all) // As a probe passes.
	}))
	e.everyLoadPasses(e.kong, e.answers(request{host: "b-untouched"}, 200))
	e.apply(ingress{name: "a-edited", annotations: fields{"konghq.com/tags": "rival"}}.yaml())
	e.eventually(e.warned("Ingress/a-edited", applyFailed))
}

func TestKongsComplaintAboutAPluginNeedsNoSearch(t *testing.T) {
	e := newEnv(t)
	e.apply(plugin("bad", "request-transformer", `config: {remove: {headers: ["no header"]}}`), ingress{name: "app", plugins: "bad"}.yaml())
	e.start()
	e.eventually(closed(e, "app"), e.warned("KongPlugin/bad", applyFailed, "'no header' is not a valid header"))
	require.Equal(t, 2, e.kong.Posts(), "pushes")
}

func TestRefusedPluginGetsAnotherTryAndThenALastGoodVersion(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		config := func(name string) string { return secret("guard", fields{"config": "key_names: [" + name + "]"}) }
		inlined := func(name string) string { return plugin("guard", "key-auth", "config: {key_names: ["+name+"]}") }
		takes := func(name string) check {
			return e.answers(request{host: "app", header: fields{name: "open-sesame"}}, 200)
		}
		e.apply(inlined("not valid"), ingress{name: "app", plugins: "guard"}.yaml(), apiKey("key", "open-sesame"), consumer("alice", "key"))
		e.start(watchFlag)

		e.onlyAnswers([]request{{host: "app"}}, []int{401, 503}, func() {
			e.eventually(closed(e, "app"), e.warned("KongPlugin/guard", applyFailed, "config.key_names", "not valid", "closed"))
			e.apply(config(hush+" hush"), plugin("guard", "key-auth", configFrom("guard")))
			e.eventually(closed(e, "app"), e.warned("KongPlugin/guard", applyFailed, "config.key_names", "not shown"))
			e.apply(config("one"))
			e.eventually(takes("one"), e.isolates(0))
		})
		e.onlyAnswers([]request{{host: "app"}}, []int{401}, func() {
			e.apply(config(hush + " again"))
			e.eventually(e.warned("KongPlugin/guard", applyFailed, "retained"), e.isolates(1), e.metric("refgate_retained_versions", 1))
			e.flush()
			e.now(takes("one"))
			e.apply(inlined("two"))
			e.eventually(takes("two"), e.isolates(0), e.metric("refgate_retained_versions", 0))
		})
		warnings, err := e.warnings("KongPlugin/guard")
		require.NoError(t, err)
		require.NotContains(t, strings.Join(warnings, "")+e.controller.Log(), hush)
	})
}

func TestUntestedKongIsNeverProbed(t *testing.T) {
	e := newEnv(t)
	e.kong = e.newKong(gateway.Options{Pretend: &gateway.Pretence{Version: "3.10.0"}})
	e.start("--allow-untested-kong")
	e.kong.InterceptAdmin(refusing("refgate-probe", func(bad entity, all []entity) (int, any) {
		t.Error("a probe was sent")
		return noDetail(bad, all)
	}).Then(refusing(poison, untagged)))
	e.apply(ingress{name: poison}.yaml())
	e.eventually(e.logged("untested Kong is not probed"))
}
