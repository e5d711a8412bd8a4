package reftrack

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Handle is a tracker as the controller of one kind of referrer uses it. The kind
// is written only once, so the referrers cannot have another than their source.
type Handle struct {
	tracker *Tracker
	kind    string
}

// For returns the handle for referrers of the given kind, which is any label
// that tells the controllers of one tracker apart. Handles of one kind are interchangeable.
func (t *Tracker) For(referrerKind string) *Handle { return &Handle{tracker: t, kind: referrerKind} }

// Source is [Tracker.Source] for the handle's kind.
func (h *Handle) Source() source.Source { return h.tracker.Source(h.kind) }

// Track is [Tracker.Track] for a referrer of the handle's kind.
func (h *Handle) Track(referrer client.ObjectKey, refs ...Ref) Results {
	return h.tracker.Track(h.referrer(referrer), refs...)
}

// TrackSince is [Tracker.TrackSince] for a referrer of the handle's kind.
func (h *Handle) TrackSince(since time.Time, referrer client.ObjectKey, refs ...Ref) Results {
	return h.tracker.TrackSince(since, h.referrer(referrer), refs...)
}

// Forget is [Tracker.Forget] for a referrer of the handle's kind.
func (h *Handle) Forget(referrer client.ObjectKey) { h.tracker.Forget(h.referrer(referrer)) }

func (h *Handle) referrer(key client.ObjectKey) Referrer {
	return Referrer{Kind: h.kind, Namespace: key.Namespace, Name: key.Name}
}
