package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func inShard(t *testing.T, name string, args ...string) execution {
	t.Helper()
	return execute(t, "", append(args, "-f", "testdata/shards.yaml", "--watch-label-selector=shard="+name)...)
}

func TestSubcommandsSeeOneShard(t *testing.T) {
	a := inShard(t, "a", "translate")
	assert.Contains(t, a.stdout, "a.example.com")
	assert.Contains(t, a.stdout, "rate-limiting", "the labels of a plugin do not count")
	assert.NotContains(t, a.stdout, "bob")
	assert.Contains(t, a.stderr, `labels that match "shard=a", a Gateway of ours or a watched namespace: KongConsumer default/bob.`)

	assert.Contains(t, inShard(t, "b", "explain", "http://a.example.com/").stdout, "its labels do not match --watch-label-selector=shard=b")

	refs := inShard(t, "a", "refs", "--secret", "default/bobs-key")
	assert.Regexp(t, "KongConsumer default/bob .*its labels do not match", refs.stderr)

	assert.Empty(t, inShard(t, "a", "rbac").stdout)
	assert.Regexp(t, `(?s)name: refgate-references-[0-9a-f]{8}\n.*- bobs-key\n`, inShard(t, "b", "rbac").stdout)
	assert.Contains(t, inShard(t, "b", "rbac", "--name=mine").stdout, "name: mine\n")

	assert.Equal(t, 2, inShard(t, "a b", "translate").status)
}

func TestTranslateFindsAPairThatShardsSplit(t *testing.T) {
	assert.Regexp(t, "Ingress default/web .*named by KongConsumer default/bob, which is not in this shard; so here it applies to every client",
		inShard(t, "a", "translate", "-o", "findings").stdout)
	assert.Regexp(t, "KongConsumer default/bob .*named by Ingress default/web, .* to this consumer on every route",
		inShard(t, "b", "translate", "-o", "findings").stdout)

	together := execute(t, "", "translate", "-o", "findings", "-f", "testdata/shards.yaml", "--watch-label-selector=shard")
	assert.NotContains(t, together.stdout, "not in this shard")
}
