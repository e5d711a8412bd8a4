package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// No change is missed, and nothing is left behind, for any kind of referrer.
func TestLifecycle(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		t.Parallel()
		for _, kind := range slices.Concat(referrerKinds, gatewayReferrerKinds) {
			t.Run(kind.name, func(t *testing.T) { runLifecycle(newEnv(t), kind, watchFlag) })
		}
	})
}

// A lifecycle is the state that one step hands to the next.
type lifecycle struct {
	referrerKind
	versions int
	current  version
	// idleWatches is the number of watches while nothing is referenced.
	idleWatches float64
}

func runLifecycle(e *env, kind referrerKind, watchFlag string) {
	if kind.setup != nil {
		kind.setup(e)
	}
	e.start(watchFlag)
	l := &lifecycle{referrerKind: kind}
	var err error
	l.idleWatches, err = e.scrape("refgate_watches")
	require.NoError(e.t, err)

	e.runSteps([]step{
		{"Secret first", l.sourceFirst},
		{"rotation", l.rotation},
		{"deletion", l.deletion},
		{"re-creation", l.recreation},
		{"replaced in one go", l.replacement},
		{"reference moved", l.move},
		{"two referrers and one leaves", l.oneOfTwoLeaves},
		{"controller restart", l.restart},
		{"last referrer leaves", l.lastLeaves},
		{"referrer first", l.referrerFirst},
	})
}

// write gives a source new content, and returns what the last write gave.
func (l *lifecycle) write(e *env, source string) (previous version) {
	e.t.Helper()
	l.versions++
	name := fmt.Sprintf("version-%d", l.versions)
	previous, l.current = l.current, version{name: name, pair: e.ca.Issue(name, host("*")), ca: e.ca.Renew()}
	e.apply(l.source(source, l.current))
	return previous
}

func (l *lifecycle) dropped(e *env, id string, v version) check {
	return func() error {
		if l.uses(e, id, v)() == nil {
			return fmt.Errorf("%s still works with %s", id, v.name)
		}
		return nil
	}
}

func (l *lifecycle) sourceFirst(e *env) {
	l.write(e, "first")
	e.flush()
	e.now(e.holdsNothing())
	e.apply(l.referrer(e, "a", "first"))
	e.eventually(l.uses(e, "a", l.current), e.holds(1), e.metric("refgate_references", 1, "state=present"))
}

func (l *lifecycle) rotation(e *env) {
	previous := l.write(e, "first")
	e.eventually(l.uses(e, "a", l.current), l.dropped(e, "a", previous), e.holds(1))
}

func (l *lifecycle) deletion(e *env) {
	e.delete(l.source("first", l.current))
	e.eventually(l.lacks(e, "a"), l.dropped(e, "a", l.current), l.reportsMissing(e, "a", "first"),
		e.holds(0), e.metric("refgate_references", 1, "state=absent"))
}

func (l *lifecycle) recreation(e *env) {
	l.write(e, "first")
	e.eventually(l.uses(e, "a", l.current), e.holds(1))
}

func (l *lifecycle) replacement(e *env) {
	e.delete(l.source("first", l.current))
	l.recreation(e)
}

func (l *lifecycle) move(e *env) {
	previous := l.write(e, "second")
	e.apply(l.referrer(e, "a", "second"))
	e.eventually(l.uses(e, "a", l.current), l.dropped(e, "a", previous), e.holds(1), e.metric("refgate_references", 1))
}

func (l *lifecycle) oneOfTwoLeaves(e *env) {
	e.apply(l.referrer(e, "b", "second"))
	e.flush()
	if !l.exclusive {
		e.eventually(l.uses(e, "a", l.current), l.uses(e, "b", l.current))
	}
	e.now(e.holds(1))

	e.delete(l.referrer(e, "a", "second"))
	e.eventually(e.answers(request{host: "a"}, 404), l.uses(e, "b", l.current))
	l.write(e, "second")
	e.eventually(l.uses(e, "b", l.current), e.holds(1))
}

func (l *lifecycle) restart(e *env) {
	e.restart(func() { l.write(e, "second") })
	e.eventually(l.uses(e, "b", l.current), e.holds(1))
	l.write(e, "second")
	e.eventually(l.uses(e, "b", l.current))
}

func (l *lifecycle) lastLeaves(e *env) {
	e.delete(l.referrer(e, "b", "second"))
	e.eventually(e.answers(request{host: "b"}, 404), e.holdsNothing(), e.metric("refgate_watches", l.idleWatches))
}

func (l *lifecycle) referrerFirst(e *env) {
	e.apply(l.referrer(e, "c", "third"))
	e.eventually(l.lacks(e, "c"), l.reportsMissing(e, "c", "third"))
	l.write(e, "third")
	e.eventually(l.uses(e, "c", l.current), e.holds(1))
}
