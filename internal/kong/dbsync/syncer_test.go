package dbsync_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/object"
)

var (
	open    = rule{path: "/", backend: "web"}
	guarded = rule{path: "/admin", backend: "admin", guard: "key-auth", source: "admin"}
)

func with(rules ...rule) site { return site{rules: rules} }

func (l *leader) answer(path string) answer {
	now := l.tables()
	return answers(path, now, now, now)[0]
}

func TestAGuardedRouteIsParkedUntilItsGuardHasSettled(t *testing.T) {
	l := newLeader(t)
	l.converge(with().config())
	assert.Equal(t, []string{
		"POST route /admin@admin", "POST plugin key-auth", "POST upstream admin", "POST target admin", "POST service admin",
	}, l.apply(with(guarded).config()))
	assert.NotZero(t, l.last.WaitingSince)
	assert.Empty(t, l.runFor(settle-time.Second))
	assert.Equal(t, []string{"PUT route /admin@admin"}, l.runFor(time.Second))
	assert.Zero(t, l.last.WaitingSince)

	assert.Equal(t, []string{"PUT route /admin@admin"}, l.apply(with().config()), "it is parked again")
	assert.Zero(t, l.last.WaitingSince, "what is left serves nothing")
	assert.Empty(t, l.runFor(settle-time.Second))
	l.converge(with().config())
	assert.Empty(t, l.names())
}

func TestARouteWithoutGuardsDoesNotWait(t *testing.T) {
	l := newLeader(t)
	l.apply(with(open).config())
	assert.Equal(t, "web", l.answer("/").backend)
}

func TestNoWaitDelaysEndpointsOrRevocations(t *testing.T) {
	l := newLeader(t)
	old := rule{path: "/old", backend: "web", source: "old"}
	s := site{rules: []rule{open, old}, keys: map[string]string{"ali": "one", "bea": "two"}}
	l.converge(s.config())
	s.rules = append(s.rules, guarded)
	l.apply(s.config())

	s.endpoints = map[string]string{"web": "moved"}
	assert.Equal(t, []string{"POST target moved", "DELETE target web"}, l.apply(s.config()))
	s.keys = map[string]string{"ali": "one"}
	assert.Equal(t, []string{"DELETE keyauth_credential"}, l.apply(s.config()))
	s.rules = []rule{open, guarded}
	l.apply(s.config())
	assert.Empty(t, l.answer("/old").backend)
	require.NotZero(t, l.last.WaitingSince, "the guarded route has been waiting all along")
}

func TestEndpointsArriveWhileOtherRoutesOnTheHostWait(t *testing.T) {
	for name, next := range map[string][]rule{
		"its own route is on a detour":  {guarded, open},
		"another namespace's is parked": {open, {path: "/x", backend: "x", guard: "key-auth", namespace: "other", host: "shop"}},
	} {
		l, s := newLeader(t), site{byPosition: true, rules: []rule{open}}
		// The tags of a rule with several Services name none of them.
		config := func() declarative.Config {
			c := s.config()
			for _, upstream := range c.Upstreams {
				upstream.Tags = tagsOf(object.HTTPRoute, "shop", "app")
			}
			return c
		}
		l.converge(config())
		s.rules = next
		l.apply(config())
		s.endpoints = map[string]string{"web": "moved"}
		l.apply(config())
		now := l.tables()
		assert.Equal(t, []answer{newAnswer("moved")}, answers("/", now, now, now), name)
	}
}

func TestAnotherNamespaceCannotHoldUpARouteForEver(t *testing.T) {
	l := newLeader(t)
	l.converge(with().config())
	for i := range 5 * int(settle/time.Second) {
		restless := rule{path: fmt.Sprint("/", i), backend: "admin", guard: fmt.Sprint("key-auth ", i), namespace: "other", host: "shop"}
		l.config = with(restless, open).config()
		l.runFor(time.Second)
	}
	assert.Equal(t, "web", l.answer("/").backend)
}

func TestAChangeCostsTheSameCallsWhateverTheSize(t *testing.T) {
	callsWith := func(apps int) int {
		l, s := newLeader(t), site{}
		for i := range apps {
			s.rules = append(s.rules, rule{path: "/", backend: fmt.Sprint("app", i), host: fmt.Sprint("app", i)})
		}
		l.converge(s.config())
		s.endpoints, l.calls = map[string]string{"app1": "moved"}, 0
		l.apply(s.config())
		return l.calls
	}
	assert.Equal(t, []int{3, 3}, []int{callsWith(2), callsWith(100)})
}

func TestALongPassMakesWayAndTheNextBeginsWithRevocations(t *testing.T) {
	l, s := newLeader(t), site{keys: map[string]string{"ali": "one"}}
	l.converge(s.config())
	for i := range 20 {
		s.rules = append(s.rules, rule{path: fmt.Sprint("/", i), backend: fmt.Sprint("app", i)})
	}
	outcome := l.syncer.Sync(t.Context(), l.database, s.config(), func() bool { return true })
	assert.Less(t, outcome.Writes, 5)
	assert.Positive(t, outcome.Writes)
	s.keys = nil
	assert.Equal(t, "DELETE keyauth_credential", l.apply(s.config())[0])
}

func TestAListThatFailsHalfwayLeavesNothingKnown(t *testing.T) {
	l := newLeader(t)
	for i := range 1100 {
		e, err := entity.Parse(entity.Consumer, fmt.Appendf(nil, `{"id": "%04d", "username": "%[1]d", "tags": ["ours"]}`, i))
		require.NoError(t, err)
		l.entities[e.Ref] = e
	}
	l.before = func(_, path, _ string) error {
		if path == "/consumers?1000" {
			return assert.AnError
		}
		return nil
	}
	syncer := dbsync.New(l.opts)
	require.ErrorIs(t, syncer.Read(t.Context(), l.database), assert.AnError)
	assert.False(t, syncer.IsRead())
}

func TestAWriteWhoseAnswerIsLostIsNotForgotten(t *testing.T) {
	l := newLeader(t)
	l.converge(site{keys: map[string]string{"ali": "one"}}.config())
	l.after = func() error {
		if slices.Contains(l.writes, "POST keyauth_credential") {
			l.after = nil
			return errors.New("timeout")
		}
		return nil
	}
	outcome := l.syncer.Sync(t.Context(), l.database, site{keys: map[string]string{"ali": "two"}}.config(), func() bool { return false })
	require.Error(t, outcome.Err)
	l.apply(site{}.config())
	assert.Empty(t, l.names(entity.KeyAuth))
}

// auditAll audits until a whole round has been made, and returns the most calls that one step took.
func (l *leader) auditAll() (hasDrifted bool, mostCalls int) {
	for rounds := l.syncer.Audits(); l.syncer.Audits() < rounds+2; {
		l.calls = 0
		found, err := l.syncer.Audit(l.t.Context(), l.database)
		require.NoError(l.t, err)
		hasDrifted, mostCalls = hasDrifted || found, max(mostCalls, l.calls)
	}
	return hasDrifted, mostCalls
}

func TestOthersEditsAreUndoneAtABoundedCost(t *testing.T) {
	l, s := newLeader(t), site{rules: []rule{open, guarded}, keys: map[string]string{"ali": "one"}}
	for i := range 20 {
		s.rules = append(s.rules, rule{path: fmt.Sprint("/", i), backend: fmt.Sprint("app", i)})
	}
	l.converge(s.config())
	names := l.names()
	hasDrifted, mostCalls := l.auditAll()
	assert.False(t, hasDrifted)
	assert.Equal(t, 7, mostCalls)

	for name, edit := range map[string]func(){
		"a guard is deleted": func() { delete(l.entities, l.named("plugin key-auth").Ref) },
		"a guard is edited":  func() { l.named("plugin key-auth").Fields["config"] = map[string]any{"guard": "key-auth weak"} },
		"a target is gone":   func() { delete(l.entities, l.named("target admin").Ref) },
		"a key is added": func() {
			l.addForeign("/key-auths", fmt.Sprintf(`{"id": "k", "key": "k", "tags": ["ours"], "consumer": {"id": %q}}`, l.named("consumer ali").ID))
		},
		"a route is renamed": func() {
			route := l.named("route /admin@admin")
			route.Fields["name"] = "renamed"
			_, err := l.Write(t.Context(), http.MethodPut, route.Path(), encode(route.Fields), nil)
			require.NoError(t, err)
		},
		"all is gone": func() { clear(l.entities) },
	} {
		edit()
		hasDrifted, _ := l.auditAll()
		assert.True(t, hasDrifted, name)
		l.converge(s.config())
		assert.Equal(t, names, l.names(), name)
		assert.Equal(t, s.answer("/admin"), l.answer("/admin"), name)
	}
}
