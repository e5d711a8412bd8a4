package graph_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

func onlyWait(t *testing.T, g *graph.Graph) graph.Wait {
	t.Helper()
	require.Len(t, g.Waits(), 1)
	return g.Waits()[0]
}

func TestPreviousVersionServesUntilTheSecretHasHadAnAnswer(t *testing.T) {
	for name, answer := range map[string]option{"present": holds(present("tls", 1)), "absent": holds(absent("tls", 1))} {
		w := newWorld()
		w.put(ingress, 1)
		before := w.build()
		w.put(ingress, 2, holds(beingRead("tls")))
		g := w.build()
		assert.EqualValues(t, 1, generation(g, ingress), name)
		assert.EqualValues(t, 1, g.OfKinds(object.Ingress)[0].GetGeneration(), name)
		assert.Equal(t, before.Sequence, g.Sequence, "a pending version costs no translation")

		w.put(ingress, 2, answer)
		g = w.build()
		assert.EqualValues(t, 2, generation(g, ingress), name)
		assert.Greater(t, g.Sequence, before.Sequence, name)
		assert.True(t, w.store.IsServed(ingress), name)
	}
}

func TestWaitIsReportedWhenItFailsOrLasts(t *testing.T) {
	w := newWorld()
	w.put(ingress, 1, holds(beingRead("tls")))
	assert.Empty(t, w.build().Waits())
	assert.Equal(t, "Secret shop/tls has not been read yet", onlyWait(t, w.buildAfter(6*time.Second)).Reason)

	w.put(ingress, 1, holds(unreadable("tls")))
	wait := onlyWait(t, w.build())
	assert.Equal(t, graph.Pending, wait.State)
	assert.Equal(t, "Secret shop/tls cannot be read: timeout", wait.Reason)
	assert.WithinDuration(t, time.Now().Add(time.Minute), wait.Deadline, 10*time.Second)
}

func TestEveryWaitEnds(t *testing.T) {
	for name, tc := range map[string]struct {
		begin    func(w *world)
		deadline time.Duration
	}{
		"for a Secret":    {func(w *world) { w.put(route, 2, holds(unreadable("tls"))) }, time.Minute},
		"for a reconcile": {func(w *world) { w.put(route, 2, uses(service), asksAbout(service)) }, time.Minute},
		"for a plugin that the watch lacks": {func(w *world) {
			w.put(route, 2, uses(auth), asksAbout(auth))
			w.answer(auth, "the watch is behind")
		}, 3 * time.Second},
		"for a Service that cannot be read": {func(w *world) {
			w.put(route, 2, uses(service), asksAbout(service))
			w.answer(service, "timeout")
		}, time.Minute},
		"for a policy that the watch lacks": {func(w *world) {
			w.put(route, 2, uses(policies), asksAbout(policies))
			w.answer(policies, "the watch is behind")
		}, time.Minute},
		"for a grant": {func(w *world) {
			w.putVersion(route, store.Version{Object: newObject(route, 2), Doubt: "the watch is behind"})
		}, 3 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			w.put(route, 1)
			w.build()
			tc.begin(w)
			assert.EqualValues(t, 1, generation(w.buildAfter(tc.deadline/2), route))

			g := w.buildAfter(tc.deadline)
			assert.EqualValues(t, 2, generation(g, route))
			assert.Equal(t, graph.Broken, onlyWait(t, g).State)
			assert.Equal(t, g.Sequence, w.buildAfter(2*tc.deadline).Sequence)
		})
	}
}

func TestRouteWaitsForWhatItUsesAndForGlobalPlugins(t *testing.T) {
	for _, plugin := range []object.ID{auth, global} {
		w := newWorld()
		w.put(plugin, 1, holds(beingRead("config")))
		w.put(service, 1, uses(auth))
		w.put(ingress, 1, uses(service))
		assert.Nil(t, w.build().Object(ingress), plugin)

		w.put(plugin, 1, holds(present("config", 1)))
		assert.NotNil(t, w.build().Object(ingress), plugin)
	}
}

func TestServedRouteIsNotDisturbedByAPendingEditOfItsPlugin(t *testing.T) {
	w := newWorld()
	w.put(auth, 1)
	w.put(ingress, 1, uses(auth))
	w.build()
	w.put(auth, 2, holds(unreadable("config")))
	g := w.build()
	assert.EqualValues(t, 1, generation(g, auth))
	assert.EqualValues(t, 1, generation(g, ingress))
	assert.Equal(t, auth, object.IDOf(onlyWait(t, g).Object))
}

func TestWorkingSecretIsNotTradedForAnUnreadableOne(t *testing.T) {
	consumer := inShop(object.KongConsumer, "alice")
	for name, tc := range map[string]struct {
		id   object.ID
		edit []option
		want graph.State
	}{
		"a certificate is replaced": {ingress, nil, graph.Postponed},
		"a plugin is added as well": {ingress, []option{uses(auth)}, graph.Broken},
		"a credential is replaced":  {consumer, nil, graph.Broken},
	} {
		w := newWorld()
		w.put(tc.id, 1, holds(present("old", 1)))
		w.build()
		w.put(tc.id, 2, append(tc.edit, holds(unreadable("new")))...)
		g := w.buildAfter(time.Hour)
		assert.Equal(t, tc.want, onlyWait(t, g).State, name)
		assert.Equal(t, tc.want == graph.Broken, generation(g, tc.id) == 2, name)
	}
}

func TestOnlyDeclaredReferencesResolve(t *testing.T) {
	w := newWorld()
	w.put(ingress, 1, holds(present("tls", 1)))
	w.put(auth, 1)
	g := w.build()
	result, declared := g.Resolve(ingress, secretRef("tls"))
	assert.True(t, declared)
	assert.NotNil(t, result.Object)
	result, declared = g.Resolve(auth, secretRef("tls"))
	assert.False(t, declared)
	assert.Nil(t, result.Object)
}

func policySet(names ...string) (set store.Version) {
	for _, name := range names {
		set.Members = append(set.Members, newObject(inShop(object.BackendTLSPolicy, name), 1))
	}
	return set
}

func TestServiceGoesFromOnePolicyToTheNextInOneStep(t *testing.T) {
	w := newWorld()
	w.putVersion(policies, policySet("old"))
	w.build()
	w.putVersion(policies, policySet("new"), holds(unreadable("ca")))
	g := w.build()
	served, _ := g.Policies(route, service)
	require.Len(t, served, 1)
	assert.Equal(t, "old", served[0].Name)
	assert.Equal(t, "new", onlyWait(t, g).Object.GetName())

	w.putVersion(policies, policySet("new"), holds(present("ca", 2)))
	g = w.build()
	served, _ = g.Policies(route, service)
	require.Len(t, served, 1)
	assert.Equal(t, "new", served[0].Name)
	assert.Nil(t, g.Object(inShop(object.BackendTLSPolicy, "old")))
}

func TestRoutePastItsDeadlineDoesNotTakeUnknownPoliciesForNone(t *testing.T) {
	w, older := newWorld(), inShop(object.HTTPRoute, "older")
	w.put(older, 1, uses(policies))
	w.build()
	w.put(route, 1, uses(policies), asksAbout(policies))
	w.answer(policies, "the list failed")
	overdue := w.buildAfter(time.Minute)
	_, unknown := overdue.Policies(route, service)
	assert.Equal(t, "the list failed", unknown)
	_, unknown = overdue.Policies(older, service)
	assert.Empty(t, unknown, "a route that was served before is left as it is")

	w.putVersion(policies, policySet("late"), holds(beingRead("ca")))
	w.answer(policies, "")
	_, unknown = w.build().Policies(route, service)
	assert.NotEmpty(t, unknown, "the policy has arrived, but is not served yet")

	w.putVersion(policies, policySet("late"), holds(present("ca", 1)))
	served, unknown := w.build().Policies(route, service)
	assert.Empty(t, unknown)
	assert.Len(t, served, 1)
}

func TestEditDoesNotReopenARouteWhosePoliciesAreUnknown(t *testing.T) {
	for name, edit := range map[string][]option{
		"it keeps the Service": {uses(policies)},
		"it moves to another":  {uses(auth), asksAbout(auth)},
	} {
		w := newWorld()
		w.put(route, 1, uses(policies), asksAbout(policies))
		w.answer(policies, "the list failed")
		w.buildAfter(time.Minute)

		w.put(route, 2, edit...)
		_, unknown := w.build().Policies(route, service)
		assert.Equal(t, "the list failed", unknown, name)
	}
}

func TestFurtherEditsDoNotPutTheDeadlineOff(t *testing.T) {
	w := newWorld()
	w.put(ingress, 1, holds(unreadable("tls")))
	deadline := onlyWait(t, w.build()).Deadline
	w.put(ingress, 2, holds(unreadable("tls")))
	assert.Equal(t, deadline, onlyWait(t, w.build()).Deadline)

	w.put(ingress, 3, holds(unreadable("other")))
	assert.True(t, onlyWait(t, w.build()).Deadline.After(deadline), "a wait for something else is a new one")
}

func TestRouteWaitsOnlyBrieflyForAChangeToItsGateway(t *testing.T) {
	w, gateway := newWorld(), inShop(object.Gateway, "edge")
	w.put(gateway, 1)
	w.put(route, 1, uses(gateway))
	w.build()
	w.put(gateway, 2, holds(unreadable("tls")))
	w.put(route, 2, uses(gateway))
	assert.EqualValues(t, 1, generation(w.build(), route))

	g := w.buildAfter(3 * time.Second)
	assert.EqualValues(t, 2, generation(g, route))
	assert.Equal(t, gateway, object.IDOf(onlyWait(t, g).Object), "the route has no finding")
}

func TestGatewayDoesNotGetAheadOfAGlobalPlugin(t *testing.T) {
	w, gateway := newWorld(), inShop(object.Gateway, "edge")
	w.put(global, 1, holds(beingRead("config")))
	w.put(gateway, 1)
	assert.Nil(t, w.build().Object(gateway))
}
