// Package resume keeps a Kubernetes watch going, and notices when etcd was restored behind it.
//
// After a restore, versions start again from further back. The API server accepts a watch from a version that it
// has not reached, and says nothing of what was undone, nor of what happens until then. Once it has caught up,
// versions tell nothing any more. The only sign left is that the watch broke, since a restore restarts the server.
//
// So a watch that broke is not simply resumed. It is opened from just before the newest change that is known, the
// witness, and the server has to repeat that change. A restored server cannot: either its history lacks the change,
// or it started after it and answers "too old". The proof costs no extra request, and a routine renewal needs none.
package resume

import (
	"errors"
	"reflect"
	"strconv"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// maxGap is the longest time without a watch that is taken to be too short for a restore.
const maxGap = 5 * time.Second

// Errors after which the caller has to read everything again, and call [Cursor.Reset].
var (
	// ErrRestored means that the server's history differs from the one that was watched.
	ErrRestored = errors.New("the API server does not repeat a change that it has reported, as after a restore of etcd")
	// ErrUnproven means that the server cannot show that nothing was missed.
	ErrUnproven = errors.New("the watch cannot be resumed")
)

// Cursor is how far one watch has come. The zero value has no position. It is safe for
// concurrent use, but only one goroutine at a time may call Reset and Follow.
type Cursor struct {
	mu sync.Mutex
	// listed is the version at which everything was read, and version is how far the watch has come since.
	listed, version string
	witness         metav1.Object
	// trustedUntil is the time by which the next watch has to be open if it is to need no proof. It is zero after a break.
	trustedUntil time.Time
	// outage is true if the server has failed or fallen silent since the last watch that was trusted.
	outage bool
	// unproven is true while a break is let pass without proof, which is allowed until lenientUntil.
	unproven     bool
	lenientUntil time.Time
}

// Reset starts from the version of a consistent list. It reports whether
// that is older than one seen before, which shows that etcd was restored.
func (c *Cursor) Reset(version string) (wentBack bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	wentBack = Older(version, c.version)
	c.listed, c.version, c.witness = version, version, nil
	c.trustedUntil, c.outage, c.unproven = time.Now().Add(maxGap), false, false
	return wentBack
}

// Version returns how far the watch has come.
func (c *Cursor) Version() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.version
}

// Offer proposes an object that was read since Reset as the witness, so that a watch
// which has had no event yet has one. It must be trimmed as the watch's objects are.
func (c *Cursor) Offer(obj metav1.Object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	version := obj.GetResourceVersion()
	// What is read after a break may come from the restored cluster, and would vouch for it.
	if c.trustedUntil.IsZero() || Older(c.listed, version) {
		return
	}
	if c.witness == nil || Older(c.witness.GetResourceVersion(), version) {
		c.witness = obj
	}
}

// IsBroken reports whether the watch has broken, and has not been resumed or reset since.
func (c *Cursor) IsBroken() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.trustedUntil.IsZero()
}

// start says where the next watch begins, and which change it has to repeat first, if any.
func (c *Cursor) start() (from string, witness metav1.Object, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Now().Before(c.trustedUntil) {
		return c.version, nil, true
	}
	c.trustedUntil = time.Time{}
	if c.witness == nil {
		return "", nil, false
	}
	// Version 0 would mean "any", and an aggregated server's versions need not be numbers.
	version, err := strconv.ParseUint(c.witness.GetResourceVersion(), 10, 64)
	return strconv.FormatUint(version-1, 10), c.witness, err == nil && version > 1
}

// excuse decides on a break for which no proof can be had, and reports whether the watch may resume all the same.
//
// A proxy may cut a watch every minute, and a quiet one has no witness that the server still remembers. If the
// server answered again at once, reading everything is therefore put off until a period has passed since the last time.
func (c *Cursor) excuse(period time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if c.outage || !now.Before(c.lenientUntil) {
		c.lenientUntil = now.Add(period)
		return false
	}
	c.unproven, c.witness, c.trustedUntil = true, nil, now.Add(maxGap)
	return true
}

// isOverdue reports whether a break has been excused for long enough.
func (c *Cursor) isOverdue() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unproven && !time.Now().Before(c.lenientUntil)
}

// trust records an open watch that misses nothing, and that the server is to end at the given time.
func (c *Cursor) trust(ends time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trustedUntil, c.outage = ends.Add(maxGap), false
}

func (c *Cursor) isTrusted() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Before(c.trustedUntil)
}

// broke records a watch that has ended before its time, or could not be opened.
func (c *Cursor) broke(outage bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trustedUntil, c.outage = time.Time{}, c.outage || outage
}

// stalled records a watch that has fallen silent. Reads may have reached another server meanwhile, so what they offered proves nothing.
func (c *Cursor) stalled() {
	c.broke(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.witness != nil && !Older(c.listed, c.witness.GetResourceVersion()) {
		c.witness = nil
	}
}

// advance records an event, and reports whether it is news. After the witness, a server repeats what a list has had already.
func (c *Cursor) advance(obj metav1.Object, isBookmark bool) (isNews bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	version := obj.GetResourceVersion()
	switch {
	case version != c.version && !Older(version, c.version):
	case isBookmark || !Older(c.listed, version):
		return false, nil
	default: // The watch has been past this version, and there was no such change.
		return false, ErrRestored
	}
	c.version = version
	if !isBookmark {
		c.witness = obj
	}
	return true, nil
}

// isSame compares more than versions, since the restored cluster may have given the same one to another change.
func isSame(a, b metav1.Object) bool { return reflect.DeepEqual(a, b) }

// Older reports whether version a precedes b. It is false if the two cannot be compared.
func Older(a, b string) bool {
	order, err := resourceversion.CompareResourceVersion(a, b)
	return err == nil && order < 0
}
