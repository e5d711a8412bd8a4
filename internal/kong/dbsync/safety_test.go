package dbsync_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/model"
)

var seeds = flag.Uint64("seeds", 60, "how many sequences of edits to try")

var paths = []string{"/", "/a", "/a/b", "/c"}

// answer is what becomes of a request. The backend is empty if it reaches none.
type answer struct {
	backend string
	// guards has the one that runs for each name of a plugin.
	guards map[string]string
}

func (a answer) has(guards map[string]string) bool {
	for name, guard := range guards {
		if a.guards[name] != guard {
			return false
		}
	}
	return true
}

func newAnswer(backend string, weakestFirst ...string) answer {
	a := answer{backend: backend, guards: map[string]string{}}
	for _, guard := range weakestFirst {
		if name, _, _ := strings.Cut(guard, " "); name != "" {
			a.guards[name] = guard
		}
	}
	if a.guards[model.RequestTermination] != "" {
		a.backend = ""
	}
	return a
}

func (s site) ruleFor(path string) (best rule) {
	for _, r := range s.rules {
		if strings.HasPrefix(path, r.path) && len(r.path) > len(best.path) {
			best = r
		}
	}
	return best
}

// answer returns what the site wants for a request.
func (s site) answer(path string) answer {
	best := s.ruleFor(path)
	if best.path == "" || best.isClosed {
		return answer{}
	}
	return newAnswer(best.backend, s.global, s.onBackends[best.backend], best.guard)
}

func (s site) String() (text string) {
	for _, r := range s.rules {
		text += fmt.Sprintf("%s to %s with %q, closed: %t; ", r.path, r.backend, r.guard, r.isClosed)
	}
	return text + fmt.Sprintf("on backends %q, global %q", s.onBackends, s.global)
}

// A worker has three tables, each from a moment of its own.
type (
	routerRoute struct{ id, path, service, upstream string }
	tables      struct {
		routes []routerRoute
		// plugins has the guards by the ID of what they are bound to, and targets the backends by their upstreams.
		plugins, targets map[string][]string
		// until is when the next write came, or zero.
		until time.Time
	}
)

func (d *database) tables() *tables {
	t := &tables{plugins: map[string][]string{}, targets: map[string][]string{}}
	for _, e := range d.entities {
		switch e.Kind {
		case entity.Route:
			service := d.entities[entity.Ref{Kind: entity.Service, ID: e.Links.Service}]
			t.routes = append(t.routes, routerRoute{e.ID, e.Fields["paths"].([]any)[0].(string), service.ID, service.Links.Host})
		case entity.Plugin:
			scope := e.Links.Route + e.Links.Service
			t.plugins[scope] = append(t.plugins[scope], e.Fields["config"].(map[string]any)["guard"].(string))
		case entity.Target:
			upstream := d.entities[entity.Ref{Kind: entity.Upstream, ID: e.Links.Upstream}].Name
			t.targets[upstream] = append(t.targets[upstream], e.Name)
		}
	}
	return t
}

// answers returns what may become of a request, since either of two equal routes may take it, and any target.
func answers(path string, router, plugins, balancer *tables) (all []answer) {
	longest := 0
	for _, route := range router.routes {
		if strings.HasPrefix(path, route.path) {
			longest = max(longest, len(route.path))
		}
	}
	for _, route := range router.routes {
		if !strings.HasPrefix(path, route.path) || len(route.path) < longest {
			continue
		}
		backends := balancer.targets[route.upstream]
		if len(backends) == 0 {
			all = append(all, answer{})
		}
		for _, backend := range backends {
			all = append(all, newAnswer(backend, slices.Concat(plugins.plugins[""], plugins.plugins[route.service], plugins.plugins[route.id])...))
		}
	}
	if all == nil {
		return []answer{{}}
	}
	return all
}

// judge checks, after each write, every mixture of tables that some worker may have.
type judge struct {
	*leader
	history []*tables
	// sites are those that have been wanted since the database was last at rest.
	sites []site
	story []string
	// isLenient allows any answer with some guard, and any that fails.
	isLenient bool
	// fault is the first that was found.
	fault string
}

func (j *judge) check() {
	now := j.clock.Now()
	if len(j.history) > 0 {
		j.history[len(j.history)-1].until = now
	}
	j.history = slices.DeleteFunc(j.history, func(t *tables) bool { return !t.until.Add(settle).After(now) })
	j.history = append(j.history, j.tables())
	j.story = append(j.story, now.Format("04:05.000 ")+j.writes[len(j.writes)-1])

	// The mixtures of older tables have been checked before. A node hears of targets no later than its router is rebuilt.
	last := len(j.history) - 1
	for r, router := range j.history {
		for p, plugins := range j.history {
			for b := r; b <= last; b++ {
				if r == last || p == last || b == last {
					j.checkMixture(router, plugins, j.history[b])
				}
			}
		}
	}
}

func (j *judge) checkMixture(router, plugins, balancer *tables) {
	for _, path := range paths {
		var wanted []answer
		for _, s := range j.sites {
			wanted = append(wanted, s.answer(path))
		}
		for _, got := range answers(path, router, plugins, balancer) {
			isRight := slices.ContainsFunc(wanted, func(want answer) bool {
				return got.backend == want.backend && (got.backend == "" || got.has(want.guards))
			})
			isRight = isRight || isEarly(got, j.sites[0], j.sites[1], path)
			if j.isLenient {
				isOpen := func(a answer) bool { return a.backend != "" && len(a.guards) == 0 }
				isRight = !isOpen(got) || slices.ContainsFunc(wanted, isOpen)
			}
			if !isRight && j.fault == "" {
				j.fault = fmt.Sprintf("%s gets %v, and not one of %v, with the routes until %s and the plugins until %s\n%s", path, got, wanted,
					router.until.Format("04:05.000"), plugins.until.Format("04:05.000"), strings.Join(j.story, "\n"))
			}
		}
	}
}

// isEarly reports whether a request is taken by the rule that had it, and that has been closed or has the
// next version of a guard already. Either may be a revocation, so neither waits for the route that is to have the request.
func isEarly(got answer, before, next site, path string) bool {
	had, alone := before.answer(path), next
	alone.rules = slices.DeleteFunc(slices.Clone(next.rules), func(r rule) bool { return r.path != before.ruleFor(path).path })
	if len(alone.rules) > 0 && alone.rules[0].isClosed && got.backend == "" {
		return true
	}
	versions := slices.AppendSeq([]string{next.global, next.onBackends[got.backend]}, maps.Values(alone.answer(path).guards))
	for name, guard := range had.guards {
		if now := got.guards[name]; now == "" || now != guard && !slices.Contains(versions, now) {
			return false
		}
	}
	return got.backend == had.backend
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// edit returns a site with one or two changes.
func edit(s site, random *rand.Rand) site {
	s.rules, s.onBackends = slices.Clone(s.rules), maps.Clone(s.onBackends)
	backend := func() string { return pick(random, "x", "y", "z") }
	guard := func() string { return pick(random, "", "", "key-auth 1", "key-auth 2", "jwt 1") }
	for range 1 + random.IntN(2) {
		free := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			return slices.ContainsFunc(s.rules, func(r rule) bool { return r.path == path })
		})
		at := random.IntN(max(len(s.rules), 1))
		switch what := random.IntN(12); {
		case len(s.rules) == 0 || what < 3 && len(free) > 0:
			s.rules = slices.Insert(s.rules, at, rule{path: pick(random, free...), backend: backend(), guard: guard()})
		case what < 5:
			s.rules = slices.Delete(s.rules, at, at+1)
		case what == 5 && len(free) > 0:
			s.rules[at].path = pick(random, free...)
		case what == 6:
			s.rules[at].backend = backend()
		case what == 7:
			s.rules[at].isClosed = !s.rules[at].isClosed
		case what == 8:
			s.onBackends[backend()] = guard()
		case what == 9:
			s.global = guard()
		default:
			s.rules[at].guard = guard()
		}
	}
	return s
}

// play makes random edits. After each it lets the leader run for some time, and after every so many to the end.
func play(t *testing.T, seed uint64, editsAtATime int) {
	random := rand.New(rand.NewPCG(seed, 0))
	s := site{byPosition: seed%2 == 0, onBackends: map[string]string{}}
	j := &judge{leader: newLeader(t), sites: []site{s}, isLenient: editsAtATime > 1}
	j.after = func() error {
		j.check()
		if seed%3 == 0 && random.IntN(8) == 0 {
			j.story = append(j.story, "crash")
			return errCrash
		}
		return nil
	}
	for i := 1; i <= 6; i++ {
		s = edit(s, random)
		j.sites = append(j.sites, s)
		j.story, j.config = append(j.story, fmt.Sprint("want ", s)), s.config()
		if i%editsAtATime != 0 {
			j.runFor(pick(random, 0, settle/3, settle+time.Second, 2*settle+time.Second))
			continue
		}
		j.converge(j.config)
		if j.fault != "" {
			t.Fatal(j.fault)
		}
		j.requireExactly(s)
		j.sites, j.story = []site{s}, []string{fmt.Sprint("had ", s)}
	}
}

// A request may get what the last site wanted or what the next does, or more guards than that. It must get nothing else.
func TestNoWorkerServesARouteWithoutItsGuards(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { play(t, seed, 1) })
	}
}

// When one edit overtakes another, a worker may have parts of several. It must not open what all of them guard.
func TestNoEditOpensARouteWhileAnotherIsUnderWay(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { play(t, seed, 3) })
	}
}

// requireExactly checks that the database has what a site would give an empty one, and that a restart writes nothing.
func (j *judge) requireExactly(s site) {
	story := strings.Join(j.story, "\n")
	require.Zero(j.t, j.last.WaitingSince, story)
	require.Zero(j.t, j.last.Next, story)
	fresh := newLeader(j.t)
	fresh.converge(s.config())
	require.Equal(j.t, fresh.names(), j.names(), story)
	for _, path := range paths {
		now := j.tables()
		got, want := answers(path, now, now, now), s.answer(path)
		require.True(j.t, len(got) == 1 && got[0].backend == want.backend, story)
		require.True(j.t, want.backend == "" || reflect.DeepEqual(want.guards, got[0].guards), story)
	}
	j.restart()
	require.Empty(j.t, j.converge(s.config()), story)
}
