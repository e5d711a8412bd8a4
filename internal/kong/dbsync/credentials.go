package dbsync

import (
	"context"
	"slices"

	"github.com/refgate/refgate/internal/kong/entity"
)

// revokeCredentials takes away what consumers are no longer to have. Nothing here waits.
func revokeCredentials(ctx context.Context, p *pass) {
	for _, kind := range entity.Credentials {
		revoked := slices.Clone(p.obsolete[kind])
		for _, w := range p.pending[kind] { // One with an ID of its own may move to another consumer, to whom it is new.
			if have := p.state.get(w.Ref); have != nil && have.Links != w.Links {
				revoked = append(revoked, have)
			}
		}
		p.remove(ctx, revoked)
		p.save(ctx, where(p.pending[kind], func(w *wanted) bool { // A new password, say.
			have := p.state.get(w.Ref)
			return have != nil && have.Links == w.Links
		}))
	}

	// A group may be on a deny list. So the new ones come first, and a consumer that is going keeps its groups to the end.
	p.save(ctx, p.pending[entity.ACL])
	lacksGroup := consumersLackingGroups(p)
	p.remove(ctx, where(p.obsolete[entity.ACL], func(r *record) bool {
		consumer := consumerOf(&r.Entity)
		return p.goal.byRef[consumer] != nil && (!p.goal.deniesGroups || !lacksGroup[consumer])
	}))
}

func consumersLackingGroups(p *pass) map[entity.Ref]bool {
	lacking := map[entity.Ref]bool{}
	for _, w := range p.unmet(entity.ACL) {
		lacking[consumerOf(&w.Entity)] = true
	}
	return lacking
}

// grantCredentials writes the new credentials of the consumers whose groups are there, and whose own guards have settled.
func grantCredentials(ctx context.Context, p *pass) {
	p.save(ctx, p.pending[entity.ACL])
	lacksGroup, guards := consumersLackingGroups(p), newGuardCheck(p)
	for _, kind := range entity.Credentials {
		p.save(ctx, slices.DeleteFunc(slices.Clone(p.pending[kind]), func(w *wanted) bool {
			consumer := consumerOf(&w.Entity)
			return p.isMet(w) || lacksGroup[consumer] || !guards.haveSettled(consumer)
		}))
	}
}

func consumerOf(e *entity.Entity) entity.Ref {
	return entity.Ref{Kind: entity.Consumer, ID: e.Links.Consumer}
}
