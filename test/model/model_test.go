package model

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

var (
	seed       = flag.Uint64("seed", 1, "seed of the changes and faults; 0 draws one")
	operations = flag.Int("operations", 300, "least number of changes to the cluster")
	duration   = flag.Duration("duration", 0, "least time to run for")
)

const (
	// patience bounds the wait for quiet. It outlasts the controller's longest backoff.
	patience = 2 * time.Minute
	// restRounds is how many rounds in a row a namespace is left alone.
	restRounds = 3
)

// A run is one sequence of rounds against one cluster.
type run struct {
	t        *testing.T
	cluster  *sandbox.Cluster
	world    *world
	subjects []*subject
	pins     *pins
	writers  *writers

	changes, faults, rounds int
	// waited is the time spent waiting for quiet.
	waited time.Duration
	// history is what the current round has done.
	history []string
}

func TestModel(t *testing.T) {
	for *seed == 0 {
		*seed = rand.Uint64()
	}
	t.Logf("seed %d, router flavor %s", *seed, profile().Flavor)
	r := start(t)
	began := time.Now()
	for reported := began; r.changes < *operations || time.Since(began) < *duration; {
		// A stream of its own keeps a round's choices independent of what earlier rounds observed.
		r.round(rand.New(rand.NewPCG(*seed, uint64(r.rounds)+1)))
		r.rounds++
		if time.Since(reported) > time.Minute {
			reported = time.Now()
			r.report(began)
		}
	}
	r.report(began)
	for _, s := range r.subjects {
		seen := s.auditor.totals()
		t.Logf("%s: %+v", s.mode, seen)
		assert.True(t, seen.Guarded > 0 && seen.Closed > 0 && seen.Pinned > 0, "an invariant was never put to the test")
	}
}

func (r *run) report(began time.Time) {
	r.t.Logf("%s, of which %s waiting for quiet: %d changes and %d faults in %d rounds",
		time.Since(began).Round(time.Second), r.waited.Round(time.Second), r.changes, r.faults, r.rounds)
}

func start(t *testing.T) *run {
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	require.NoError(t, err)
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{
		CRDs: []string{sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"), gatewayCRDs},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })

	r := &run{t: t, cluster: cluster, world: newWorld(), pins: &pins{}, writers: startWriters(t)}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("failed in round %d of -seed=%d, which did:\n%s", r.rounds, *seed, strings.Join(r.history, "\n"))
		}
	})
	for _, namespace := range append([]string{steady}, tenants...) {
		require.NoError(t, cluster.CreateNamespace(t.Context(), namespace))
	}
	require.NoError(t, cluster.Apply(t.Context(), steady, r.world.steadyObjects()))
	d := dice{rand.New(rand.NewPCG(*seed, 0))}
	for _, s := range r.world.slots {
		r.write(s, d)
	}
	r.writers.wait()
	for i, mode := range []string{"metadata", "named"} {
		// Two writers of status would disagree while only one retains a version.
		r.subjects = append(r.subjects, r.startSubject(mode, uint64(i) == *seed%2))
	}
	r.pins.set(r.settle(d), steady)
	return r
}

// round makes some changes amid faults, ends the faults, and checks the outcome.
func (r *run) round(random *rand.Rand) {
	d := dice{random}
	r.history = nil
	resting := tenants[r.rounds/restRounds%len(tenants)]
	if r.rounds%restRounds == 0 {
		r.pins.keepOnly(steady)
	}
	// Only an object's last change in a round shows in the outcome, so short rounds
	// find missed changes. Long ones find what goes wrong in passing.
	length := 1 + d.IntN(min(oneOf(d, 30, 300, 3000, 3000), max(*operations/3, 1)))
	weather := r.newWeather(d)
	for range length {
		if d.IntN(length) < 4+length/200 {
			r.writers.wait()
			weather.strike()
		}
		s := oneOf(d, r.world.slots...)
		for s.namespace == resting {
			s = oneOf(d, r.world.slots...)
		}
		r.change(s, d)
		r.changes++
	}
	r.writers.wait()
	weather.clear()
	cleared := time.Now()
	r.pins.set(r.settle(d), steady, resting)
	r.waited += time.Since(cleared)
	if r.rounds%restRounds == 0 {
		r.pins.keepOnly(steady) // The last of its changes may be on their way yet, if they cancel out.
	}
}

func (r *run) change(s *slot, d dice) {
	switch n := d.IntN(10); {
	case n == 0 && s.manifest != "":
		r.remove(s)
	case n == 1 && s.manifest != "":
		r.remove(s)
		r.write(s, d)
	default:
		r.write(s, d)
	}
}

func (r *run) write(s *slot, d dice) {
	s.manifest = s.header() + s.draw(d)
	r.history = append(r.history, "apply "+s.String())
	manifest := s.manifest
	r.writers.do(s, func() error { return s.put(r.t.Context(), r.cluster.Client, manifest) })
}

func (r *run) remove(s *slot) {
	s.manifest = ""
	r.history = append(r.history, "delete "+s.String())
	r.writers.do(s, func() error { return s.delete(r.t.Context(), r.cluster.Client) })
}

// settle waits until every gateway has a fresh translation of the cluster, and
// returns that. Which version a controller retains depends on what it happened to
// see, so if one retains any, the spoiled objects are repaired first.
func (r *run) settle(d dice) *expectation {
	want, deadline := r.expect(), time.Now().Add(patience)
	for {
		retains, err := false, error(nil)
		for _, s := range r.subjects {
			require.NoError(r.t, s.violation(), "--secret-watch=%s", s.mode)
			if err == nil {
				retains, err = s.compare(r.t.Context(), want)
			}
		}
		switch {
		case err == nil:
			return want
		case retains && r.repair(d):
			r.writers.wait()
			want = r.expect()
		case time.Now().After(deadline):
			r.t.Fatalf("not settled after %s: %v", patience, err)
		}
		<-time.After(200 * time.Millisecond)
	}
}

// repair rewrites the spoiled objects until they are sound, and reports whether there were any.
func (r *run) repair(d dice) (repaired bool) {
	for _, s := range r.world.slots {
		for strings.Contains(s.manifest, spoiled) {
			r.write(s, d)
			repaired = true
		}
	}
	return repaired
}
