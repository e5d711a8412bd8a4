package translate

import (
	"github.com/refgate/refgate/internal/kong/render"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/gateway"
	"github.com/refgate/refgate/internal/source/ingress"
	"github.com/refgate/refgate/internal/source/kongcrd"
	"github.com/refgate/refgate/internal/source/noeffect"
)

// Memo remembers work that depends on one version of one object. What a translation does not use is
// dropped at its end. A Memo serves one translation at a time, and always the same Options and Kong profile.
type Memo struct {
	keyPairs      source.KeyPairMemo
	ingresses     ingress.Memo
	gatewayRoutes gateway.Memo
	kongCRDs      kongcrd.Memo
	noEffect      noeffect.Memo
	patterns      routing.Memo
	entities      render.Memo
	// groups is how many entity groups the last translation listed.
	groups int
}

func (m *Memo) sweep() {
	m.keyPairs.Sweep()
	m.ingresses.Sweep()
	m.gatewayRoutes.Sweep()
	m.kongCRDs.Sweep()
	m.noEffect.Sweep()
	m.patterns.Sweep()
	m.entities.Sweep()
}

// groupList returns an empty list with room for a few more groups than last time.
// Growing one from nothing would allocate five times its size.
func (m *Memo) groupList() []model.EntityGroup {
	return make([]model.EntityGroup, 0, m.groups+m.groups/64)
}
