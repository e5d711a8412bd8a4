package fleet

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

func version(kind model.EntityKind, source object.Kind, namespace string, revision uint64) model.EntityGroup {
	return model.EntityGroup{Kind: kind, Source: object.ID{Kind: source, Namespace: namespace, Name: "x"}, Revision: revision}
}

func pluginVersion(revision uint64) model.EntityGroup {
	return version(model.PluginEntities, object.KongPlugin, "shop", revision)
}

func TestWaitForATurnGrowsWithEachRefusalAndIsForgotten(t *testing.T) {
	turns, now := newTurns(true), time.Unix(0, 0)
	revision := uint64(1)
	refuse := func() (wait time.Duration) {
		turns.forget(now)
		turns.refused(pluginVersion(revision), now)
		turns.refused(pluginVersion(revision), now) // By a second Kong.
		revision++
		if turn, reason := turns.waitingAt(now, nil).turnOf(pluginVersion(revision)); reason != nil {
			wait = turn.Sub(now)
		}
		now = now.Add(wait)
		assert.NoError(t, turns.waitingAt(now, nil).reason(pluginVersion(revision)), "its turn has come")
		return wait
	}
	var waits []float64
	for range 6 {
		waits = append(waits, refuse().Seconds())
	}
	assert.Equal(t, []float64{0, 1, 2, 4, 8, 8}, waits)

	now = now.Add(refusalMemory + 1)
	turns.forget(now)
	assert.Empty(t, turns.refusals)
	assert.Zero(t, refuse())
}

func TestOnlyWhatOpensNothingWaits(t *testing.T) {
	route := func(revision uint64) model.EntityGroup {
		return version(model.RouteEntities, object.Ingress, "shop", revision)
	}
	policy := func(namespace string) model.EntityGroup {
		return version(model.UpstreamPolicyEntities, object.KongUpstreamPolicy, namespace, 1)
	}
	now := time.Unix(0, 0)
	for _, pluginsGuard := range []bool{true, false} {
		turns := newTurns(pluginsGuard)
		for _, group := range []model.EntityGroup{route(2), route(3), pluginVersion(2), pluginVersion(3)} {
			turns.refused(group, now)
		}
		turns.namespaces["noisy"] = now.Add(time.Second)
		waiting := turns.waitingAt(now, newGroupSet([]model.EntityGroup{pluginVersion(5)}))
		for group, waits := range map[model.EntityGroup]bool{
			route(4):         false,
			pluginVersion(1): false, // A last good version.
			pluginVersion(4): pluginsGuard,
			pluginVersion(5): false, // Another Kong has accepted it.
			policy("noisy"):  true,
			policy("shop"):   false,
			version(model.PluginEntities, object.KongPlugin, "noisy", 1): pluginsGuard,
			version(model.PluginEntities, object.HTTPRoute, "noisy", 1):  false,
			version(model.CredentialEntities, object.Secret, "noisy", 1): false,
			version(model.ServiceEntities, object.Service, "noisy", 1):   false,
		} {
			assert.Equal(t, waits, waiting.reason(group) != nil, "%+v, where plugins guard: %t", group, pluginsGuard)
		}
	}
}

func TestOnlyALongSearchWithSeveralRefusalsPostponesANamespace(t *testing.T) {
	began := time.Unix(0, 0)
	in := func(namespace string) map[model.EntityGroup]string {
		return map[model.EntityGroup]string{version(model.PluginEntities, object.KongPlugin, namespace, 1): ""}
	}
	s := &search{began: began, rounds: map[string]int{}}
	assert.Empty(t, s.note(in("noisy"), began))
	assert.Empty(t, s.note(in("noisy"), began.Add(searchPatience)))
	late := began.Add(3 * time.Second)
	assert.Empty(t, s.note(in("unlucky"), late))
	assert.Equal(t, map[string]time.Time{"noisy": late.Add(3 * time.Second)}, s.note(in("noisy"), late))
}
