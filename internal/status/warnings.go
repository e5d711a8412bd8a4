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
	// adviceGrace is how long advice from before a restart gets to come back. A backend
	// without a ready endpoint gets its advice only after five minutes, which a restart may count anew.
	adviceGrace = 6 * time.Minute
)

// warningKey names a Warning Event.
type warningKey struct {
	id  object.ID
	uid types.UID
	// digest stands for the UID and the message.
	digest string
}

func (k warningKey) String() string { return k.id.String() }

func keyOf(f model.Finding) warningKey {
	return warningKey{id: f.Object, uid: f.UID, digest: digest(string(f.UID) + f.Message)}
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
	// finding has only a severity while the warning is known only from the record.
	finding model.Finding
	// fleet is one that has, or had, the finding.
	fleet string
	due   write
	// renewedAt is when this process last asked for the Warning Event to be written. It is zero if it has not.
	renewedAt time.Time
	// goneAt is when the finding went. It is zero while it is shown.
	goneAt time.Time
}

// isInherited is true for a warning from the record whose finding this process has not seen.
func (w *warning) isInherited() bool { return w.renewedAt.IsZero() }

// warnings follows each Warning Event from its finding to its repair, and decides what to write. It does no I/O.
type warnings struct {
	open map[warningKey]*warning
	// unrecorded is true until the first update, if an earlier process may have left Warnings that are not in the record.
	// A restart must not write those again.
	unrecorded bool
}

// newWarnings starts with what an earlier process left open, on the objects that still exist.
func newWarnings(v *view, earlier record, now time.Time) *warnings {
	w := &warnings{open: map[warningKey]*warning{}, unrecorded: !earlier.complete}
	if len(earlier.warnings) == 0 {
		return w
	}
	byUID := map[types.UID][]recordedWarning{}
	for _, r := range earlier.warnings {
		byUID[r.uid] = append(byUID[r.uid], r)
	}
	for _, kind := range object.Kinds() {
		for _, obj := range v.cache.List(kind) {
			for _, r := range byUID[obj.GetUID()] {
				key := warningKey{id: object.IDOf(obj), uid: r.uid, digest: r.digest}
				w.open[key] = &warning{finding: model.Finding{Severity: r.severity}, fleet: r.fleet, goneAt: now}
			}
		}
	}
	return w
}

// update takes the current findings, and returns the warnings for which something is to be written.
func (w *warnings) update(v *view, now time.Time) (due []warningKey) {
	current := map[warningKey]bool{}
	for _, fleet := range v.fleets {
		for _, f := range v.reports[fleet].Result.Findings {
			key := keyOf(f)
			if current[key] {
				continue
			}
			current[key] = true
			// A finding beyond its object's maxFindings is neither written nor cleared.
			if slices.Contains(v.findings[f.Object], f) && w.noteCurrent(v, key, f, fleet, now) {
				due = append(due, key)
			}
		}
	}
	w.unrecorded = false

	for key := range w.open {
		if !current[key] && w.noteGone(v, key, now) {
			due = append(due, key)
		}
	}
	return due
}

// noteCurrent reports whether the Warning Event of a current finding is to be written.
func (w *warnings) noteCurrent(v *view, key warningKey, f model.Finding, fleet string, now time.Time) bool {
	open, known := w.open[key]
	if !known {
		open = &warning{}
		w.open[key] = open
	}
	due := writeNothing
	switch {
	case !known && !w.unrecorded:
		due = writeWarning
	case open.due == writeCleared: // The Normal Event may be on its way, and the Warning has to be the later one.
		due = writeWarning
	case !known, open.isInherited():
		due = writeIfAbsent
	case now.Sub(open.renewedAt) > eventRenewal && v.cache.Exists(key.id, key.uid):
		due = writeWarning
	case !open.goneAt.IsZero():
		due = open.due // Nothing was written while the finding was away.
	}
	open.finding, open.fleet, open.goneAt = f, fleet, time.Time{}
	if due == writeNothing {
		return false
	}
	open.due, open.renewedAt = due, now
	return true
}

// noteGone reports whether a warning whose finding has gone is to be cleared now.
func (w *warnings) noteGone(v *view, key warningKey, now time.Time) bool {
	open := w.open[key]
	if open.goneAt.IsZero() {
		open.goneAt = now
	}
	goneFor := now.Sub(open.goneAt)
	switch {
	case !v.canTell(key.id):
		return false
	case !v.cache.Exists(key.id, key.uid), goneFor > eventLifetime:
		delete(w.open, key)
		return false
	case open.due == writeCleared:
		return false
	case !isSettled(v.reports[open.fleet]):
		return false // The repair is not in Kong yet. Or Kong has yet to refuse what it refused before a restart.
	case open.isInherited() && open.finding.Severity == model.Advice && goneFor < adviceGrace:
		return false
	}
	open.due = writeCleared
	return true
}

// doubt returns the current warnings that count as written, and makes them due if their Event is absent.
func (w *warnings) doubt() (due []warningKey) {
	for key, open := range w.open {
		if open.due == writeNothing && open.goneAt.IsZero() {
			open.due, due = writeIfAbsent, append(due, key)
		}
	}
	return due
}

// written notes that a write has been made. It changes nothing if another has become due meanwhile.
func (w *warnings) written(key warningKey, done write) {
	open := w.open[key]
	if open == nil || open.due != done {
		return
	}
	open.due = writeNothing
	if done == writeCleared {
		delete(w.open, key)
	}
}

// recorded returns what a later process has to know of the open warnings.
func (w *warnings) recorded() (list []recordedWarning) {
	for key, open := range w.open {
		list = append(list, recordedWarning{uid: key.uid, digest: key.digest, severity: open.finding.Severity, fleet: open.fleet})
	}
	return list
}
