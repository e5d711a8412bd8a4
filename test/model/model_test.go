package model

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/test/sandbox"
)

var (
	seed        = flag.Uint64("seed", 1, "seed of the changes and faults; 0 draws one")
	operations  = flag.Int("operations", 300, "least number of changes to the cluster")
	duration    = flag.Duration("duration", 0, "least time to run for")
	freezeEvery = flag.Int("freeze-every", 20, "rounds from one frozen leader to the next; each takes some 20 seconds")
)

const (
	// patience bounds the wait for quiet. It outlasts the controller's longest backoff.
	patience = 2 * time.Minute
	// slowRound is the wait for quiet above which a round's faults are logged.
	slowRound = 15 * time.Second
	// restRounds is how many rounds in a row a namespace is left alone.
	restRounds = 3
)

// A run is one sequence of rounds against one cluster.
type run struct {
	t         *testing.T
	cluster   *sandbox.Cluster
	world     *world
	subjects  []*subject
	pins      *pins
	writers   *writers
	oversized oversizedTenant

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
		r.interlude(dice{rand.New(rand.NewPCG(^*seed, uint64(r.rounds)))})
		r.rounds++
		if time.Since(reported) > time.Minute {
			reported = time.Now()
			r.report(began)
		}
	}
	r.report(began)
	r.letGo(dice{rand.New(rand.NewPCG(*seed, uint64(r.rounds)+1))})
	for _, s := range r.subjects {
		seen := s.auditor.totals()
		t.Logf("%s: %+v", s.mode, seen)
		assert.True(t, seen.Guarded > 0 && seen.Closed > 0 && seen.Pinned > 0 && seen.Covered > 0 && seen.Classless > 0,
			"an invariant was never put to the test")
		assert.Positive(t, seen.Outlined, "no tenant was ever oversized")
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
	r.startOversizedTenant()
	r.replaceCover(d)
	r.welcomeNewcomer(d)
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
	r.perhapsRestore(resting)
	// Only an object's last change in a round shows in the outcome, so short rounds
	// find missed changes. Long ones find what goes wrong in passing.
	length := 1 + d.IntN(min(oneOf(d, 30, 300, 3000, 3000), max(*operations/3, 1)))
	weather := r.newWeather(d)
	arrival := d.IntN(length)
	for i := range length {
		if d.IntN(length) < 4+length/200 {
			r.writers.wait()
			weather.strike()
		}
		switch n := d.IntN(30); {
		case i == arrival:
			r.welcomeNewcomer(d)
		case n == 0:
			r.replaceCover(d)
		case n == 1:
			r.change(r.world.class, d)
		case n == 2 && d.IntN(2) == 0:
			r.growOrShrink(d)
		default:
			s := oneOf(d, r.world.slots...)
			for s.namespace == resting {
				s = oneOf(d, r.world.slots...)
			}
			r.change(s, d)
		}
		r.changes++
	}
	r.writers.wait()
	weather.clear()
	cleared := time.Now()
	r.pins.set(r.settle(d), steady, resting)
	waited := time.Since(cleared)
	r.waited += waited
	if waited > slowRound {
		faults := slices.DeleteFunc(slices.Clone(r.history), func(line string) bool { return !strings.HasPrefix(line, "FAULT") })
		r.t.Logf("round %d took %s to settle, after:\n%s", r.rounds, waited.Round(time.Second), strings.Join(faults, "\n"))
	}
	if r.rounds%restRounds == 0 {
		r.pins.keepOnly(steady) // The last of its changes may be on their way yet, if they cancel out.
	}
}

// interlude runs, after some rounds, an operation that needs the other faults to be over.
func (r *run) interlude(d dice) {
	switch {
	case r.rounds%*freezeEvery == *freezeEvery-1:
		r.freezeLeader(d)
	case r.rounds%8 == 1:
		r.streamRefusals(d)
	}
}

// letGo deletes the HTTPRoutes and our IngressClass. The policies and the classless objects
// stay, but nothing may be held for them any longer.
func (r *run) letGo(d dice) {
	r.history = nil
	r.pins.keepOnly(steady)
	for _, s := range r.world.slots {
		if s.kind == "HTTPRoute" || s == r.world.class {
			r.remove(s)
		}
	}
	r.remove(r.world.covered.follower)
	r.writers.wait()

	// The controllers hold what a fresh one would, so it is left to check that one.
	want := r.settle(d)
	for ref := range want.references {
		assert.True(r.t, ref.Namespace != steady || ref.Name == "tls", "%s is still referenced", ref)
	}
	for id := range want.referrers {
		assert.NotEqual(r.t, object.ServicePolicies, id.Kind, "the policies of %s/%s are still held", id.Namespace, id.Name)
	}
}

func (r *run) change(s *slot, d dice) {
	switch n := d.IntN(10); {
	case s.permanent:
		r.write(s, d)
	case n == 0 && s.manifest != "":
		r.remove(s)
	case n == 1 && s.manifest != "":
		r.remove(s)
		r.write(s, d)
	default:
		r.write(s, d)
	}
}

func (r *run) write(s *slot, d dice) { r.apply(s, s.draw(d)) }

func (r *run) apply(s *slot, version string) {
	s.manifest = s.header() + version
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
			r.requireNoViolation(s)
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

// requireNoViolation does without testify, which would cut the config short.
func (r *run) requireNoViolation(s *subject) {
	if err := s.violation(); err != nil {
		r.t.Fatalf("--secret-watch=%s: %v", s.mode, err)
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
	return r.shrinkOversized() || repaired
}
