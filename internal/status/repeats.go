package status

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/object"
)

const (
	// maxRepeats is how often in a row a shard writes one status to one object.
	maxRepeats = 3
	// repeatPause is how long it then leaves that status unwritten.
	repeatPause = 5 * time.Minute
)

// repeats ends a fight over status with an install whose selector overlaps ours, or that has none. No install knows
// the others' selectors. But a status that has to be written twice in a row has been overwritten in between.
//
// It is safe for concurrent use. A nil one holds nothing back.
type repeats struct {
	mu      sync.Mutex
	written map[object.ID]repeatedStatus
}

type repeatedStatus struct {
	digest string
	times  int
	at     time.Time
}

func newRepeats() *repeats { return &repeats{written: map[object.ID]repeatedStatus{}} }

// holdsBack reports whether an object's new status has been written too often already.
func (r *repeats) holdsBack(updated object.Object) bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	last := r.written[object.IDOf(updated)]
	r.mu.Unlock()
	return last.times >= maxRepeats && last.digest == statusDigest(updated)
}

// noteWritten reports whether that status is held back from now on.
func (r *repeats) noteWritten(updated object.Object, now time.Time) (isLast bool) {
	if r == nil {
		return false
	}
	id, written := object.IDOf(updated), repeatedStatus{digest: statusDigest(updated), times: 1, at: now}
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := r.written[id]; last.digest == written.digest {
		written.times += last.times
	}
	r.written[id] = written
	return written.times == maxRepeats
}

// expire forgets old writes, and those to objects that have left the shard. If one comes back, writing to it is no repeat.
func (r *repeats) expire(now time.Time, hasLeft func(object.ID) bool) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.written, func(id object.ID, last repeatedStatus) bool { return now.Sub(last.at) >= repeatPause || hasLeft(id) })
}

var transitionTime = regexp.MustCompile(`"lastTransitionTime":"[^"]*"`)

// statusDigest stands for an object's UID and status. It leaves out the times, which are new in each round of a fight.
func statusDigest(obj object.Object) string {
	status := reflect.ValueOf(obj).Elem().FieldByName("Status")
	text, _ := json.Marshal(status.Interface()) // It is a type of the API.
	return digest(string(obj.GetUID()) + transitionTime.ReplaceAllString(string(text), ""))
}
