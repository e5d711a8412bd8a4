package dbsync

import (
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// backlog remembers, from one pass to the next, the changes that have yet to be made.
type backlog map[entity.Identity]*chore

// chore is one such change.
type chore struct {
	// digest is that of what is wanted, and zero for a deletion. If it changes, this is another chore.
	digest entity.Digest
	// since is when it was first wanted.
	since time.Time
	// due, unless zero, is when an entity that nothing needs any more may go.
	due time.Time
}

// renewed returns the backlog for a pass.
func (b backlog) renewed(p *pass, now time.Time) backlog {
	next := make(backlog, len(b))
	keep := func(e *entity.Entity, digest entity.Digest) {
		c := b[e.Identity()]
		if c == nil || c.digest != digest {
			c = &chore{digest: digest, since: now}
		}
		next[e.Identity()] = c
	}
	for kind := range entity.Kinds {
		for _, r := range p.obsolete[kind] {
			keep(&r.Entity, 0)
		}
		for _, w := range p.pending[kind] {
			keep(&w.Entity, w.digest)
		}
	}
	return next
}

func (b backlog) of(e *entity.Entity) *chore { return b[e.Identity()] }
