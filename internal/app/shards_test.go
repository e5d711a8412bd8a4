package app

import (
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/fleet"
)

func TestShardsOfOneNamespaceShareNoLease(t *testing.T) {
	t.Setenv("POD_NAMESPACE", "kong")
	leases := func(selector string) []string {
		s, _, err := parse("--election-id=leader", "--watch-label-selector="+selector)
		require.NoError(t, err)
		return []string{s.election.id, s.install().HostsLease(fleet.DefaultFleet)}
	}
	assert.Equal(t, []string{"leader", "refgate-hosts-kong-kong-825fec47"}, leases(""), "the names of an install that is no shard")

	seen := leases("")
	for _, selector := range []string{"shard=a", "shard!=a", "!shard", "shard"} {
		for _, name := range leases(selector) {
			assert.NotContains(t, seen, name)
			seen = append(seen, name)
		}
	}
}

func TestInvalidSelectorIsNamed(t *testing.T) {
	_, _, err := parse("--watch-label-selector=shard in a")
	assert.ErrorContains(t, err, `invalid argument "shard in a" for "--watch-label-selector" flag: must be a label selector such as`)

	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	new(settings).addFlags(flags)
	err = applyEnvironment(flags, func(name string) (string, bool) {
		value, found := map[string]string{"CONTROLLER_WATCH_LABEL_SELECTOR": "shard: a"}[name]
		return value, found
	})
	assert.ErrorContains(t, err, `CONTROLLER_WATCH_LABEL_SELECTOR: invalid argument "shard: a"`)
}
