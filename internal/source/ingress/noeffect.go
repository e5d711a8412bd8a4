package ingress

import (
	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source/noeffect"
)

// noteNoEffect notes all that has no effect in the Ingress, and reports whether an access rule is among that.
func (p *planner) noteNoEffect() (unenforcedAccess bool) {
	noeffect.Note(&p.notes, p.ing)
	noeffect.NoteIngressPaths(&p.notes, p.ing, p.settings.RegexPrefix, func(entry netv1.HTTPIngressPath) bool {
		path, err := p.pathOf(entry)
		return err == nil && path.Kind != model.RegexPath
	})
	return noeffect.HasAccessRule(p.ing)
}

// noteUnenforcedAccess has the routes of an Ingress counted as unguarded if it has an access rule that Kong does not enforce.
func (c *collector) noteUnenforcedAccess(owner model.Owner, p *plan) {
	if !p.unenforcedAccess {
		return
	}
	if c.traffic.UnenforcedAccess == nil {
		c.traffic.UnenforcedAccess = map[object.ID]bool{}
	}
	c.traffic.UnenforcedAccess[owner.ID] = true
}
