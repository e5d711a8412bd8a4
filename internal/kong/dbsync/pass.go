package dbsync

import (
	"context"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/model"
)

// pass is one attempt to bring the database to a goal. Each of its stages looks at
// the state as the stages before have left it, and assumes nothing of their success.
type pass struct {
	syncer *Syncer
	state  *state
	goal   *goal
	writer *writer

	// pending are the wanted entities that Kong lacked or had otherwise when the pass began, and obsolete those that it had to spare.
	pending  [entity.Kinds][]*wanted
	obsolete [entity.Kinds][]*record
	// closed are the routes that go without their service because something that they need is stuck.
	closed map[entity.Ref]bool
	// withheld are the consumers that go without their credentials for the same reason.
	withheld []*wanted

	began, next time.Time
}

func newPass(s *Syncer, g *goal, began time.Time) *pass {
	p := &pass{syncer: s, state: s.state, goal: g, closed: map[entity.Ref]bool{}, began: began}
	p.compare()
	s.troubles.keep(s.backlog.renewed(p, began)) // Closing may yet change the goal, so this backlog is not the one to keep.
	if p.closeUnguardable() {
		p.compare()
	}
	s.backlog = s.backlog.renewed(p, began)
	return p
}

func (p *pass) compare() {
	p.pending, p.obsolete = [entity.Kinds][]*wanted{}, [entity.Kinds][]*record{}
	for kind, all := range p.goal.entities {
		for _, w := range all {
			if !p.isMet(w) {
				p.pending[kind] = append(p.pending[kind], w)
			}
		}
	}
	for r := range p.state.all() {
		if p.goal.byRef[r.Ref] == nil {
			r.unchecked = nil // There is nothing to compare it with.
			p.obsolete[r.Kind] = append(p.obsolete[r.Kind], r)
		}
	}
}

// run has the stages. Revocations and endpoints go first, since a long pass may be cut short.
func (p *pass) run(ctx context.Context) {
	saveAll := func(kinds ...entity.Kind) {
		for _, kind := range kinds {
			p.save(ctx, p.pending[kind])
		}
	}
	revokeCredentials(ctx, p)
	p.moveTargets(ctx)

	// What is there already gets its certificates and guards, and the routes change that need nothing new.
	saveAll(entity.Vault, entity.CA, entity.Certificate, entity.SNI)
	removeSNIs(ctx, p)
	saveAll(entity.Service)
	savePlugins(ctx, p)
	switchRoutes(ctx, p, false)

	// New guards go before new backends, so that they settle while those are written.
	saveAll(entity.Consumer)
	parkNewRoutes(ctx, p)
	savePlugins(ctx, p)
	saveAll(entity.Upstream, entity.Target, entity.Service)
	savePlugins(ctx, p)

	grantCredentials(ctx, p)
	switchRoutes(ctx, p, true)
	savePlugins(ctx, p) // Those of the routes that needed no parking.
	removePlugins(ctx, p)
	collectGarbage(ctx, p)
}

// moveTargets adds before it deletes, so that no upstream is empty in between.
func (p *pass) moveTargets(ctx context.Context) {
	p.save(ctx, p.pending[entity.Target])
	lacking := map[string]bool{}
	for _, w := range p.unmet(entity.Target) {
		lacking[w.Links.Upstream] = true
	}
	p.remove(ctx, where(p.obsolete[entity.Target], func(r *record) bool {
		// Any other upstream keeps its targets: it serves until its routes have been replaced.
		isKeptUp := p.goal.byRef[upstreamRef(r.Links.Upstream)] != nil || p.goal.followed[r.Links.Upstream]
		return isKeptUp && !lacking[r.Links.Upstream]
	}))
}

// removeSNIs keeps a host's name for as long as the wildcard that is to serve it has not been written.
func removeSNIs(ctx context.Context, p *pass) {
	unwritten := p.unmet(entity.SNI)
	p.remove(ctx, where(p.obsolete[entity.SNI], func(old *record) bool {
		return !slices.ContainsFunc(unwritten, func(w *wanted) bool { return model.CertificateCovers(w.Name, old.Name) })
	}))
}

func (p *pass) now() time.Time { return p.syncer.opts.Clock.Now() }

// since returns when a pending or obsolete entity first was that.
func (p *pass) since(e *entity.Entity) time.Time { return p.syncer.backlog.of(e).since }

func (p *pass) isMet(w *wanted) bool { return w.isMet(p.state.get(w.Ref)) }

// unmet returns the pending entities of a kind that have not been written yet, and are not stuck.
func (p *pass) unmet(kind entity.Kind) []*wanted {
	return where(p.pending[kind], func(w *wanted) bool { return !p.isMet(w) && !p.isStuck(w) })
}

// hasCome reports whether a time has. If not, there will be a pass then.
func (p *pass) hasCome(at time.Time) bool {
	if p.now().Before(at) {
		p.wakeAt(at)
		return false
	}
	return true
}

func (p *pass) wakeAt(at time.Time) { p.next = deadline.Earlier(p.next, at) }

// save writes those of some entities that are not met, and whose parents Kong has.
func (p *pass) save(ctx context.Context, entities []*wanted) {
	entities = where(entities, func(w *wanted) bool { return !p.isMet(w) && p.hasParents(w) })
	var releases, saves []write
	for _, w := range entities {
		if holder := p.state.rivalOf(w); holder != nil && !w.Kind.IsCredential() {
			releases = append(releases, write{verb: release, have: holder})
		}
	}
	p.writer.apply(ctx, releases)
	for _, w := range entities {
		if p.state.rivalOf(w) == nil {
			saves = append(saves, write{verb: save, want: w, have: p.state.get(w.Ref)})
		}
	}
	p.writer.apply(ctx, saves)
}

func (p *pass) hasParents(w *wanted) bool {
	if w.Kind == entity.Service && p.state.named(entity.Upstream, w.Links.Host) == nil {
		return false // Kong would look its name up in the DNS.
	}
	return !slices.ContainsFunc(w.Parents(), func(parent entity.Ref) bool {
		return p.state.get(parent) == nil && p.goal.byRef[parent] != nil
	})
}

// remove deletes those of some entities that are still there.
func (p *pass) remove(ctx context.Context, records []*record) {
	var writes []write
	for _, r := range records {
		if have := p.state.get(r.Ref); have != nil {
			writes = append(writes, write{verb: remove, have: have})
		}
	}
	p.writer.apply(ctx, writes)
}

func (p *pass) conclude() Outcome {
	outcome := p.writer.outcome
	waits := func(e *entity.Entity) {
		outcome.WaitingSince = deadline.Earlier(outcome.WaitingSince, p.since(e))
	}
	for kind := range entity.Kinds {
		for _, w := range p.unmet(kind) {
			waits(&w.Entity)
		}
		for _, r := range p.obsolete[kind] {
			if p.isInEffect(p.state.get(r.Ref)) && !p.syncer.troubles.isStuck(&r.Entity) {
				waits(&r.Entity)
			}
		}
	}
	for kind := range entity.Kinds { // What is done must not lend its age to the next change of that entity.
		p.pending[kind] = where(p.pending[kind], func(w *wanted) bool { return !p.isMet(w) })
		p.obsolete[kind] = where(p.obsolete[kind], func(r *record) bool { return p.state.get(r.Ref) != nil })
	}
	p.syncer.backlog = p.syncer.backlog.renewed(p, p.now())
	// A late stage may have cleared the way for an early one, and a write that was stuck may have gone through.
	if outcome.Writes > 0 && (!outcome.WaitingSince.IsZero() || len(p.closed)+len(p.withheld) > 0) {
		p.wakeAt(p.now())
	}
	for _, tr := range p.syncer.troubles.byEntity {
		if tr.retryAt.After(p.began) { // One that was due and has not been tried is waiting for something else.
			p.wakeAt(tr.retryAt)
		}
	}
	p.remember()
	outcome.Obstacles, outcome.Next = p.obstacles(), deadline.Earlier(outcome.Next, p.next)
	return outcome
}

// remember leaves what the next pass needs to know of this one's goal.
func (p *pass) remember() {
	for _, w := range p.goal.entities[entity.Upstream] {
		if upstream := p.state.get(w.Ref); upstream != nil {
			upstream.backend = w.backend
		}
	}
	p.syncer.closed = p.closed
}

func where[T any](items []T, isKept func(T) bool) (kept []T) {
	for _, item := range items {
		if isKept(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
