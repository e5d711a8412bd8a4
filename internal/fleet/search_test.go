package fleet

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/store"
)

// balanced returns a site in the namespace "noisy", with an upstream policy that hashes on a header.
func balanced(name, header string) string {
	return fmt.Sprintf(`
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: %[1]s, namespace: noisy}
spec: {algorithm: consistent-hashing, hashOn: {header: %[2]s}}
---
apiVersion: v1
kind: Service
metadata: {name: %[1]s, namespace: noisy, annotations: {konghq.com/upstream-policy: %[1]s}}
spec: {ports: [{port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %[1]s, namespace: noisy}
spec:
  rules: [{host: %[1]s.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: %[1]s, port: {number: 80}}}}]}}]
`, name, header)
}

// giveTurns ends every wait for a turn.
func giveTurns(g *profileGroup) {
	for group, r := range g.turns.refusals {
		r.turn = time.Now()
		g.turns.refusals[group] = r
	}
	clear(g.turns.namespaces)
	if !g.latest.nextTurn.IsZero() {
		g.latest.nextTurn = time.Now()
	}
}

func TestChangeArrivesAlthoughEveryNewerConfigIsBad(t *testing.T) {
	r, kong, p := serve(t)
	r.apply(auth("second"))
	for i := range 3 {
		r.apply(balanced(fmt.Sprint("bad-", i), spoiled))
		p.sync(t.Context())
	}
	assert.Contains(t, string(kong.config), "second")
}

func TestManyCulpritsAreFoundWithoutAProbe(t *testing.T) {
	for name, coldStart := range map[string]bool{"after a load": false, "from a cold start": true} {
		r, kong := newLeader(t, store.Complete), newFakeKong(t)
		kong.judgesEntities = true
		p := newPusher(r.fleet, kong.client)
		if !coldStart {
			r.settle(p)
		}
		for i := range maxCulpritsInARound + 1 {
			r.apply(balanced(fmt.Sprint("bad-", i), spoiled))
			r.apply(balanced(fmt.Sprint("good-", i), "sound"))
		}
		require.True(t, r.settle(p).current, name)
		assert.Equal(t, maxCulpritsInARound+1, r.report.SetAside, name)
		assert.Equal(t, maxCulpritsInARound+1, strings.Count(string(kong.config), "sound"), name)
		assert.Equal(t, 2, kong.refusals, name)
	}
}

// maxCulpritsInARound is how many entities one search traces.
const maxCulpritsInARound = 32

func TestObjectThatKeepsBeingRefusedWaitsItsTurn(t *testing.T) {
	r, kong, p := serve(t)
	kong.judgesEntities = true
	for i := range 10 {
		r.apply(auth(fmt.Sprint(spoiled, i)))
		require.True(t, r.settle(p).current)
		for group, refusals := range p.group.turns.refusals { // However slow the test, no turn comes by itself.
			refusals.turn = refusals.turn.Add(3600 * refusals.delay)
			p.group.turns.refusals[group] = refusals
		}
	}
	assert.Equal(t, 1, kong.refusals)

	r.apply(auth("repaired"))
	r.apply(site("b"))
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "b.example.com")
	assert.Contains(t, string(kong.config), "first")
	assert.Contains(t, fmt.Sprint(r.report.Result.Findings), "waiting up to 8s for its turn")

	giveTurns(p.group)
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "repaired")
	assert.Zero(t, r.report.SetAside)
}

func TestPolicyThatKeepsBeingRefusedCostsNoLoadInItsTurns(t *testing.T) {
	r, kong, p := serve(t)
	kong.judgesEntities = true
	for i := range 5 {
		giveTurns(p.group)
		r.apply(balanced("bad", fmt.Sprint(spoiled, i)))
		r.apply(auth(fmt.Sprint("key-", i)))
		require.True(t, r.settle(p).current)
		assert.Contains(t, string(kong.config), fmt.Sprint("key-", i))
		assert.Contains(t, fmt.Sprint(r.report.Result.Findings), "invalid value")
	}
	assert.Equal(t, 1, kong.refusals)
}

func TestRouteThatKeepsBeingRefusedCostsNoLoadAndNeverWaits(t *testing.T) {
	r, kong, p := serve(t)
	kong.judgesEntities = true
	withPath := func(path string) string {
		return strings.NewReplacer("path: /,", "path: /"+path+",", "konghq.com/plugins: auth", "").Replace(site("b"))
	}
	for i := range 5 {
		r.apply(withPath(fmt.Sprint(spoiled, i)))
		require.True(t, r.settle(p).current)
	}
	assert.Equal(t, 1, kong.refusals)

	r.apply(withPath("repaired"))
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "repaired")
}

func TestLongSearchMakesWayForOtherNamespacesAndThenGoesOn(t *testing.T) {
	r, kong, p := serve(t)
	const bad = 6
	for i := range bad {
		r.apply(balanced(fmt.Sprint("bad-", i), spoiled))
	}
	r.apply(balanced("good", "sound"))
	r.apply(auth("second"))
	p.sync(t.Context())
	p.search.began = p.search.began.Add(-time.Hour)
	p.sync(t.Context())
	require.True(t, p.sync(t.Context()).current, "after two of the culprits")
	assert.Contains(t, string(kong.config), "second")

	refusals := kong.refusals
	r.apply(auth("third"))
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "third")
	assert.Equal(t, refusals, kong.refusals)

	giveTurns(p.group)
	require.True(t, r.settle(p).current)
	assert.Contains(t, string(kong.config), "sound")
	assert.Equal(t, bad, r.report.SetAside)
}

func TestSearchOfOneKongTakesNoOtherBack(t *testing.T) {
	r, slow, slowPusher := serve(t)
	quick := newFakeKong(t)
	quickPusher := newPusher(r.fleet, quick.client)
	r.settle(quickPusher)

	r.apply(auth("second"))
	for _, name := range []string{"bad", "worse"} {
		r.apply(balanced(name, spoiled))
		slowPusher.sync(t.Context())
	}
	require.NotNil(t, slowPusher.search.next)
	r.apply(auth("third"))
	require.True(t, r.settle(quickPusher).current)
	quick.status = http.StatusTeapot // It must need no other config.

	r.settle(slowPusher)
	assert.Contains(t, fmt.Sprint(r.report.Result.Config.Plugins[0].Config), "third")
	assert.True(t, r.settle(quickPusher).current)
	r.settle(slowPusher)
	assert.Equal(t, string(quick.config), string(slow.config))
}

func TestChangesRightAfterARefusedOneCostNoLoadOfTheirOwn(t *testing.T) {
	r, kong, p := serve(t)
	r.apply(balanced("bad", spoiled))
	p.sync(t.Context())
	r.apply(auth("second"))
	require.True(t, p.sync(t.Context()).current)
	assert.Contains(t, string(kong.config), "second")
}
