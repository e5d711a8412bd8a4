package dbsync

import (
	"context"
	"slices"

	"github.com/refgate/refgate/internal/kong/entity"
)

// revokeCredentials takes away what consumers are no longer to have. Nothing here waits.
func revokeCredentials(ctx context.Context, p *pass) {
	for _, kind := range entity.Credentials {
		p.remove(ctx, p.obsolete[kind])
		p.save(ctx, where(p.pending[kind], func(w *wanted) bool { return p.state.get(w.Ref) != nil })) // A new password, say.
	}
	// A new group may be on a deny list. For that reason a consumer that is going keeps its groups to the end.
	p.save(ctx, p.pending[entity.ACL])
	p.remove(ctx, where(p.obsolete[entity.ACL], func(r *record) bool { return p.goal.byRef[consumerOf(&r.Entity)] != nil }))
}

// grantCredentials writes the new credentials of the consumers whose groups are there, and whose own guards have settled.
func grantCredentials(ctx context.Context, p *pass) {
	p.save(ctx, p.pending[entity.ACL])
	lacksGroup := map[entity.Ref]bool{}
	for _, w := range p.unmet(entity.ACL) {
		lacksGroup[consumerOf(&w.Entity)] = true
	}
	guards := newGuardCheck(p)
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
