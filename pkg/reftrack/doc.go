// Package reftrack holds the Secrets and ConfigMaps that a controller's objects
// reference, and no others. [Tracker.AddKind] extends that to any kind.
//
// An informer lists and caches every object of its kind, so whoever can create
// Secrets decides how much memory the controller needs. A [Tracker] turns that
// around. A reconciler declares what its object references with
// [Tracker.Track]. The tracker reads those objects one by one, follows them, and
// puts the referrer back in its controller's queue, through [Tracker.Source],
// whenever one of them appears, changes or goes. When the last referrer lets go,
// the object, its index entry and its watch are dropped.
//
// Track never waits for the network: it returns what is known so far, and the
// referrer is woken when more is. A reconciler that would rather wait uses
// [Tracker.Get], which makes the tracker a controller-runtime client.Reader.
//
// A controller does best to track through a [Handle], and its tests can use a [Fake].
//
// The tracker needs the verbs list and watch. It never uses get.
package reftrack
