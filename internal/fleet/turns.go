package fleet

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

const (
	// firstTurnDelay follows the second refusal in a row, and doubles with each further one. The first costs no wait.
	firstTurnDelay = time.Second
	maxTurnDelay   = 8 * time.Second
	// refusalMemory is how long after its turn a refusal still counts towards the next delay.
	refusalMemory = time.Minute
)

var (
	errObjectWaits    = fmt.Errorf("waiting up to %s for its turn, since earlier versions were refused by Kong", maxTurnDelay)
	errNamespaceWaits = errors.New("waiting for its turn, while Refgate searches this namespace for more that was refused by Kong")
)

// turns keeps those whom Kong keeps refusing from spending the time of all the others. Until its turn
// comes, a new version is set aside without asking Kong. Routes never wait: a broader one would get their traffic.
type turns struct {
	// pluginsGuard is false if a route is served without a plugin that is set aside. Plugins then never wait either.
	pluginsGuard bool
	// refusals are by entity group, less its revision.
	refusals map[model.EntityGroup]refusals
	// namespaces has the turn of those whose changed plugins and upstream policies wait.
	namespaces map[string]time.Time
}

// refusals are those of the versions of one entity group.
type refusals struct {
	// revision is the last that was refused.
	revision uint64
	delay    time.Duration
	turn     time.Time
}

func newTurns(pluginsGuard bool) turns {
	return turns{pluginsGuard: pluginsGuard, refusals: map[model.EntityGroup]refusals{}, namespaces: map[string]time.Time{}}
}

func anyRevision(group model.EntityGroup) model.EntityGroup {
	group.Revision, group.Secret = 0, false
	return group
}

// refused puts off the turn of a group's later versions. A version counts once, however many Kongs refuse it.
func (t turns) refused(group model.EntityGroup, now time.Time) {
	r, again := t.refusals[anyRevision(group)]
	if again && group.Revision <= r.revision {
		return
	}
	if again {
		r.delay = min(max(2*r.delay, firstTurnDelay), maxTurnDelay)
	}
	r.revision, r.turn = group.Revision, now.Add(r.delay)
	t.refusals[anyRevision(group)] = r
}

// wasRefused reports whether Kong has lately refused some version of a group.
func (t turns) wasRefused(group model.EntityGroup) bool {
	_, found := t.refusals[anyRevision(group)]
	return found
}

// forget drops what no longer counts.
func (t turns) forget(now time.Time) {
	maps.DeleteFunc(t.refusals, func(_ model.EntityGroup, r refusals) bool { return now.Sub(r.turn) > refusalMemory })
	maps.DeleteFunc(t.namespaces, func(_ string, turn time.Time) bool { return !now.Before(turn) })
}

// waitingAt returns those whose turn is later than the given time. What a Kong has accepted never waits.
func (t turns) waitingAt(now time.Time, accepted groupSet) waitlist {
	w := waitlist{turns: newTurns(t.pluginsGuard), accepted: accepted}
	for group, r := range t.refusals {
		if r.turn.After(now) {
			w.refusals[group] = r
		}
	}
	for namespace, turn := range t.namespaces {
		if turn.After(now) {
			w.namespaces[namespace] = turn
		}
	}
	return w
}

// waitlist is the turns as one build saw them. It does not change.
type waitlist struct {
	turns
	accepted groupSet
}

// turnOf returns until when a group waits, and why. The reason is nil if it does not.
func (w waitlist) turnOf(group model.EntityGroup) (turn time.Time, reason error) {
	if len(w.refusals)+len(w.namespaces) == 0 || !w.mayWait(group) || w.accepted.has(group) {
		return time.Time{}, nil
	}
	if r, found := w.refusals[anyRevision(group)]; found && group.Revision > r.revision {
		return r.turn, errObjectWaits
	}
	if turn, found := w.namespaces[group.Source.Namespace]; found && hasFallback(group) {
		return turn, errNamespaceWaits
	}
	return time.Time{}, nil
}

func (w waitlist) reason(group model.EntityGroup) error {
	_, reason := w.turnOf(group)
	return reason
}

// nextTurn returns when the first of the groups that wait gets its turn, or zero if none of them waits.
func (w waitlist) nextTurn(setAside map[model.EntityGroup]string) (next time.Time) {
	for group := range setAside {
		if turn, reason := w.turnOf(group); reason != nil && (next.IsZero() || turn.Before(next)) {
			next = turn
		}
	}
	return next
}

func (w waitlist) mayWait(group model.EntityGroup) bool {
	switch group.Kind {
	case model.RouteEntities:
		return false
	case model.PluginEntities, model.ConsumerPluginEntities:
		return w.pluginsGuard
	default:
		return true
	}
}

// hasFallback reports whether something else serves while an edit of the group is set aside: a last good version, or the defaults.
// These are also the groups that Kong's complaints do not always name.
func hasFallback(group model.EntityGroup) bool {
	return group.Kind == model.UpstreamPolicyEntities || group.Kind == model.PluginEntities && group.Source.Kind == object.KongPlugin
}
