package shard

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/object"
)

func parse(t *testing.T, text string) Selector {
	t.Helper()
	selector, err := Parse(text)
	require.NoError(t, err)
	return selector
}

func TestOnlyRoutesAndConsumersAreHidden(t *testing.T) {
	selector := parse(t, "shard=a")
	var hidden, leftToOthers []object.Kind
	for _, kind := range object.Kinds() {
		obj := kind.Type().New()
		if selector.Hides(obj) {
			hidden = append(hidden, kind)
		}
		if selector.LeavesToOthers(obj) {
			leftToOthers = append(leftToOthers, kind)
		}
		assert.False(t, Selector{}.LeavesToOthers(obj), kind)
		obj.SetLabels(map[string]string{"shard": "a"})
		assert.False(t, selector.Hides(obj) || selector.LeavesToOthers(obj), kind)
	}
	want := []object.Kind{
		object.Ingress, object.TCPIngress, object.UDPIngress, object.KongConsumer,
		object.HTTPRoute, object.GRPCRoute, object.TLSRoute, object.TCPRoute, object.UDPRoute,
	}
	assert.ElementsMatch(t, want, hidden)
	assert.ElementsMatch(t, append(want, object.Gateway, object.ListenerSet), leftToOthers)
}

// Leases and Roles have these names, so they must not change from one release to the next.
func TestNamesFollowFromTheSelector(t *testing.T) {
	assert.Equal(t, "lease", parse(t, " ").Qualify("lease"))
	assert.Equal(t, "lease-1efe183d", parse(t, "!old,shard in (a,b),zone=x").Qualify("lease"))
	assert.Equal(t, "lease-1efe183d", parse(t, "zone = x, shard in (b, a), !old").Qualify("lease"))
	assert.Equal(t, parse(t, "shard!=a,shard!=b").Qualify("lease"), parse(t, "shard!=b,shard!=a").Qualify("lease"))
	assert.NotEqual(t, parse(t, "shard").Qualify("lease"), parse(t, "!shard").Qualify("lease"))
}

func TestSpellingsOfOneSelectorGiveOneName(t *testing.T) {
	for want, spellings := range map[string][]string{
		"shard=a":           {"shard=a", "shard==a", "shard in (a)", "shard in (a,a)", "shard=a,shard==a"},
		"shard=":            {"shard=", "shard==", "shard in ()"},
		"shard!=a":          {"shard!=a", "shard notin (a)"},
		"shard!=a,shard!=b": {"shard!=b,shard!=a", "shard notin (b,a)", "shard notin (a,b),shard!=a"},
		"shard in (a,b)":    {"shard in (b,a,b)"},
		"!old,shard,size>1": {"size>1,shard,!old,shard"},
	} {
		for _, spelling := range spellings {
			assert.Equal(t, want, parse(t, spelling).String(), spelling)
			assert.Equal(t, parse(t, want).Qualify("lease"), parse(t, spelling).Qualify("lease"), spelling)
		}
	}
	assert.Equal(t, "lease-3d8dfb26", parse(t, "shard=a").Qualify("lease"))
}
