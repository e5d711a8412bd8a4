package dbsync

import (
	"context"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// collectGarbage deletes the entities that nothing has used for as long as it takes every node to learn that.
// Their dependents go with them.
func collectGarbage(ctx context.Context, p *pass) {
	for _, kind := range []entity.Kind{
		entity.Route, entity.Consumer, entity.Service, entity.Upstream, entity.Certificate, entity.CA, entity.Vault,
	} {
		p.remove(ctx, where(p.obsolete[kind], func(old *record) bool {
			deletion := p.syncer.backlog.of(&old.Entity)
			switch r := p.state.get(old.Ref); {
			case r == nil || isUsed(p, r):
				deletion.due = time.Time{}
				return false
			case deletion.due.IsZero():
				deletion.due = p.now().Add(p.syncer.opts.Settle)
			}
			return p.hasCome(deletion.due)
		}))
	}
}

func isUsed(p *pass, r *record) bool {
	switch r.Kind {
	case entity.Route:
		return r.isLive()
	case entity.Upstream:
		return len(p.state.children[hostRef(r.Name)]) > 0
	case entity.Vault: // Any plugin may refer to it, in the text of its config.
		return slices.ContainsFunc(p.obsolete[entity.Plugin], func(old *record) bool { return p.state.get(old.Ref) != nil })
	}
	for child := range p.state.children[r.Ref] {
		if child.Kind != entity.Plugin && child.Kind != entity.ACL {
			return true
		}
	}
	return false
}

// isInEffect reports whether an obsolete entity, which may be nil by now, still has a bearing on the traffic that the config is for.
func (p *pass) isInEffect(r *record) bool {
	switch {
	case r == nil:
		return false
	case r.Kind == entity.Route:
		return r.isLive()
	case r.Kind == entity.Plugin, r.Kind == entity.Target, r.Kind == entity.ACL:
		// One whose parent is going goes with that.
		isGoing := func(parent entity.Ref) bool { return p.goal.byRef[parent] == nil && p.state.get(parent) != nil }
		return !slices.ContainsFunc(r.Parents(), isGoing)
	default:
		return r.Kind == entity.SNI || r.Kind.IsCredential()
	}
}
