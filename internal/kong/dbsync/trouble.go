package dbsync

import (
	"fmt"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/object"
)

const (
	firstRetry = 100 * time.Millisecond
	// A write that failed for no reason of its own waits no longer than lastRetry, and one that is stuck than lastStuckRetry.
	lastRetry, lastStuckRetry = 2 * time.Second, 30 * time.Second
	// failuresToBlame is how often a write has to fail, with others succeeding meanwhile, before that counts as the entity's doing.
	failuresToBlame = 3
)

// trouble is a write that has failed.
type trouble struct {
	// digest is that of what was wanted. Another version gets a fresh try.
	digest  entity.Digest
	source  object.ID
	retryAt time.Time
	pause   time.Duration
	// successes is the count of all successful writes at the first of its failures.
	successes, failures int
	// isRechecked is true once our entities have been listed again, to see whether one of those is in the way.
	isRechecked bool
	// cause, unless empty, says why the write will not succeed until someone acts. It has no value from a Secret.
	cause string
	// isStuck is true from the pass after the one that found the cause. In between, the next config may do without the entity.
	isStuck bool
}

// troubles are the writes that are still to be made, and have failed.
type troubles struct {
	byEntity  map[entity.Identity]*trouble
	successes int
}

func (t *troubles) succeeded(e *entity.Entity) {
	t.successes++
	delete(t.byEntity, e.Identity())
}

// failed counts a failure, and puts off the next try.
func (t *troubles) failed(e *entity.Entity, digest entity.Digest, now time.Time) *trouble {
	tr := t.byEntity[e.Identity()]
	if tr == nil {
		tr = &trouble{digest: digest, source: e.Source, successes: t.successes}
		t.byEntity[e.Identity()] = tr
	}
	tr.failures++
	limit := lastRetry
	if tr.cause != "" {
		limit = lastStuckRetry
	}
	tr.pause = min(max(2*tr.pause, firstRetry), limit)
	tr.retryAt = now.Add(tr.pause)
	return tr
}

// failedWithStatus is for a 500. That is nobody's fault, but some input does make Kong or its database
// fail every time. Such an entity must not hold up the others, so it counts as stuck if only they get through.
func (t *troubles) failedWithStatus(e *entity.Entity, tr *trouble, status int) {
	if tr.failures >= failuresToBlame && tr.successes < t.successes {
		tr.cause = fmt.Sprintf("Kong keeps answering its %s with a %d, while it takes other entities", e, status)
	}
}

// keep drops the troubles of what is no longer to be written.
func (t *troubles) keep(chores backlog) {
	for id, tr := range t.byEntity {
		if c := chores[id]; c == nil || c.digest != tr.digest {
			delete(t.byEntity, id)
		}
		tr.isStuck = tr.cause != ""
	}
}

func (t *troubles) isStuck(e *entity.Entity) bool {
	tr := t.byEntity[e.Identity()]
	return tr != nil && tr.isStuck
}
