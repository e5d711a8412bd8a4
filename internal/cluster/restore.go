package cluster

import (
	"slices"

	"github.com/refgate/refgate/internal/object"
)

// OnRestore has listener called at each sign that etcd was restored, of which one restore may
// give many. The listener must be set before the informers start, and must not call Health.
func (h *Health) OnRestore(listener func()) { h.onRestore = append(h.onRestore, listener) }

// Restoration returns how many such signs there have been, and the kinds whose watch has broken and not yet caught up.
func (h *Health) Restoration() (signs uint64, behind []object.Kind) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for kind, watches := range h.watches {
		for _, w := range watches {
			if w.behind || w.rereading {
				behind = append(behind, kind)
			}
		}
	}
	slices.Sort(behind)
	return h.signsOfRestore, slices.Compact(behind)
}

// SuspectRestore passes on a sign that some other watch has given, unless every kind has caught
// up. The thousands of watches of single Secrets go on giving their signs long after that.
func (h *Health) SuspectRestore() {
	if _, behind := h.Restoration(); len(behind) == 0 {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, listener := range h.onRestore {
		listener()
	}
}

func (w *watchHealth) broke() {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.behind = true
}

func (w *watchHealth) setRereading(rereading bool) {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.rereading = rereading
}

func (w *watchHealth) sawRestore() {
	w.all.mu.Lock()
	defer w.all.mu.Unlock()
	w.all.signsOfRestore++
	w.behind = true
	if message := "The API server's history has changed, as after a restore of etcd; this kind is listed again"; w.logged != message {
		w.log.Info(message)
		w.logged = message
	}
	for _, listener := range w.all.onRestore {
		listener()
	}
}
