package status

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

const (
	// eventLifetime is how long the API server keeps an Event, by default.
	eventLifetime = time.Hour
	// eventRenewal is how often the Event of a lasting finding is renewed.
	eventRenewal = 30 * time.Minute

	// An object's first repair is announced at once. Each later one has to last for a hold time first, which doubles
	// from firstHold to maxHold. A finding that returns within it costs no write, so one that flaps soon costs none.
	firstHold = 10 * time.Second
	maxHold   = 10 * time.Minute
	// maxOpenWarnings limits an object's Warnings that are not cleared yet. It is for a finding that flaps with a new message each time.
	maxOpenWarnings = 25
	// adviceGrace is how long advice from before a restart gets to come back. Some is given only once a state has lasted.
	adviceGrace = 2 * time.Minute
)

// subject is the object that an Event is about.
type subject struct {
	id  object.ID
	uid types.UID
}

// warningKey names a Warning Event.
type warningKey struct {
	subject
	digest string
}

func (k warningKey) String() string { return k.id.String() }

func keyOf(f model.Finding) warningKey {
	return warningKey{subject: subject{id: f.Object, uid: f.UID}, digest: digest(string(f.UID) + f.Message)}
}

// write is what is to be written for a warning.
type write int

const (
	writeNothing write = iota
	// writeIfAbsent leaves a Warning Event that exists as it is.
	writeIfAbsent
	// writeWarning creates the Warning Event, or renews it.
	writeWarning
	// writeCleared adds the Normal Event.
	writeCleared
)

// warning is a Warning Event that has not been cleared yet.
type warning struct {
	// finding has no message while the warning is known only from the record.
	finding model.Finding
	// fleet is one that has, or had, the finding.
	fleet string
	due   write
	// renewedAt is when this process last asked for the Warning Event to be written. It is zero if it has not.
	renewedAt time.Time
	// goneAt is when the finding went. It is zero while it is shown.
	goneAt time.Time
}

// objectWarnings are the open warnings of one object, by digest, and its history of flapping.
type objectWarnings struct {
	open map[string]*warning
	hold time.Duration
	// changedAt is when a finding last came or went.
	changedAt time.Time
}

// warnings follows each Warning Event from its finding to its repair, and decides what to write. It does no I/O.
type warnings struct {
	objects map[subject]*objectWarnings
	// mayExist is true while Warning Events that it does not know of may be open, and must not be written again.
	mayExist bool
	// changed says that the record is out of date. Whoever saves the record resets it.
	changed bool
}

// newWarnings starts with what an earlier process left open. complete says that it left nothing else.
func newWarnings(v *view, recorded []recordedWarning, complete bool, now time.Time) *warnings {
	w := &warnings{objects: map[subject]*objectWarnings{}, mayExist: !complete, changed: true}
	if len(recorded) == 0 {
		return w
	}
	byUID := map[types.UID][]recordedWarning{}
	for _, r := range recorded {
		byUID[r.uid] = append(byUID[r.uid], r)
	}
	for _, kind := range object.Kinds() {
		for _, obj := range v.cache.List(kind) {
			for _, r := range byUID[obj.GetUID()] {
				of := w.of(subject{id: object.IDOf(obj), uid: r.uid})
				of.open[r.digest] = &warning{finding: model.Finding{Severity: r.severity}, fleet: r.fleet, goneAt: now}
			}
		}
	}
	return w
}

func (w *warnings) of(s subject) *objectWarnings {
	if w.objects[s] == nil {
		w.objects[s] = &objectWarnings{open: map[string]*warning{}}
	}
	return w.objects[s]
}

// get returns an open warning, or nil.
func (w *warnings) get(key warningKey) *warning {
	if of := w.objects[key.subject]; of != nil {
		return of.open[key.digest]
	}
	return nil
}

// update takes the current findings. It returns the warnings for which something is to
// be written now, and when to call it again at the latest, unless that is zero.
func (w *warnings) update(v *view, now time.Time) (due []warningKey, again time.Time) {
	// shown is false for a finding that holds, but is beyond its object's maxFindings.
	shown := map[warningKey]bool{}
	for _, fleet := range v.fleets {
		for _, f := range v.reports[fleet].Result.Findings {
			key := keyOf(f)
			if shown[key] {
				continue
			}
			shown[key] = slices.Contains(v.findings[f.Object], f)
			if shown[key] && w.show(v, key, f, fleet, now) {
				due = append(due, key)
			}
		}
	}
	w.mayExist = false

	for s := range w.objects {
		cleared, next := w.review(v, s, shown, now)
		due = append(due, cleared...)
		again = earliest(again, next)
	}
	return due, again
}

// show notes a current finding, and reports whether its Warning Event is to be written.
func (w *warnings) show(v *view, key warningKey, f model.Finding, fleet string, now time.Time) bool {
	of := w.of(key.subject)
	open := of.open[key.digest]
	due := writeNothing
	switch {
	case open == nil && len(of.open) >= maxOpenWarnings:
		return false
	case open == nil:
		open, due = &warning{}, writeWarning
		if w.mayExist {
			due = writeIfAbsent
		}
		of.open[key.digest], of.changedAt = open, now
	case open.due == writeCleared: // The Normal Event may be on its way, and the Warning has to be the later one.
		due = writeWarning
	case open.renewedAt.IsZero():
		due = writeIfAbsent
	case now.Sub(open.renewedAt) > eventRenewal && v.exists(key.subject):
		due = writeWarning
	case !open.goneAt.IsZero():
		due = open.due // Nothing was written while the finding was away.
	}
	if !open.goneAt.IsZero() {
		of.changedAt = now
	}
	w.changed = w.changed || open.fleet != fleet
	open.finding, open.fleet, open.goneAt = f, fleet, time.Time{}
	if due == writeNothing {
		return false
	}
	open.due, open.renewedAt = due, now
	return true
}

// review looks at those warnings of an object that are not shown. It returns the ones to clear now, and when the next is due.
func (w *warnings) review(v *view, s subject, shown map[warningKey]bool, now time.Time) (cleared []warningKey, next time.Time) {
	of := w.objects[s]
	if now.Sub(of.changedAt) > maxHold {
		of.hold = 0
	}
	for digest, open := range of.open {
		key := warningKey{subject: s, digest: digest}
		isShown, holds := shown[key]
		if isShown {
			continue
		}
		if open.goneAt.IsZero() {
			open.goneAt, of.changedAt = now, now
		}
		clearAt := open.goneAt.Add(of.holdFor(open))
		switch {
		case !v.exists(s), now.Sub(open.goneAt) > eventLifetime:
			w.forget(key)
		case holds, open.due == writeCleared:
		case !isSettled(v.reports[open.fleet]):
			// The repair is not in Kong yet. Or Kong has yet to refuse what it refused before a restart.
		case now.Before(clearAt):
			next = earliest(next, clearAt)
		default:
			open.due = writeCleared
			cleared = append(cleared, key)
		}
	}
	if len(cleared) > 0 {
		of.hold = min(max(2*of.hold, firstHold), maxHold)
	}
	if len(of.open) == 0 && (of.hold == 0 || !v.exists(s)) {
		delete(w.objects, s)
	}
	return cleared, next
}

// holdFor says how long a finding has to stay away for its warning to be cleared.
func (o *objectWarnings) holdFor(open *warning) time.Duration {
	if open.renewedAt.IsZero() && open.finding.Severity == model.Advice {
		return max(o.hold, adviceGrace)
	}
	return o.hold
}

// written notes that a write has been made. It changes nothing if another has become due meanwhile.
func (w *warnings) written(key warningKey, done write) {
	open := w.get(key)
	switch {
	case open == nil || open.due != done:
	case done == writeCleared:
		w.forget(key)
	default:
		open.due = writeNothing
	}
}

func (w *warnings) forget(key warningKey) {
	delete(w.objects[key.subject].open, key.digest)
	w.changed = true
}

// recorded returns what a later process has to know of the open warnings.
func (w *warnings) recorded() (list []recordedWarning) {
	for s, of := range w.objects {
		for digest, open := range of.open {
			list = append(list, recordedWarning{uid: s.uid, digest: digest, severity: open.finding.Severity, fleet: open.fleet})
		}
	}
	return list
}

// earliest returns the earlier of two times, of which a zero one means never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
