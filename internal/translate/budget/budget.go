// Package budget decides what gives way when a config is too large for Kong, or for the controller's memory.
//
// It works from the accounts of a [model.Meter], and from those of the last config that fitted. The newest growth
// of the largest namespace goes first. A [Planner] makes some cuts, translation is tried with them, and so on until it fits.
package budget

import (
	"fmt"
	"strconv"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Resource is what a config can have too much of.
type Resource uint8

const (
	// Bytes are those that Kong is sent.
	Bytes Resource = iota
	// Memory is the controller's.
	Memory
)

func (r Resource) of(size model.Size) int64 {
	if r == Bytes {
		return size.Bytes
	}
	return size.Memory
}

func (r Resource) size(amount int64) model.Size {
	if r == Bytes {
		return model.Size{Bytes: amount}
	}
	return model.Size{Memory: amount}
}

// Shortage says that a translation has passed a limit.
type Shortage struct {
	Resource Resource
	Limit    int64
	// Excess is how much has to go, as the meter counts.
	Excess int64
}

// err says why something gives way. It has no figure that changes with other objects, since each change would be an Event.
func (s Shortage) err(blame string) error {
	if s.Resource == Bytes {
		return fmt.Errorf("%w: the config would be too large for Kong, %s", model.ErrOverBudget, blame)
	}
	return fmt.Errorf("%w: the config would take more than the %s MiB that the controller has for it, %s",
		model.ErrOverBudget, strconv.FormatFloat(float64(s.Limit)/(1<<20), 'f', 0, 64), blame)
}

// Cut is how one object gives way.
type Cut struct {
	Owner model.Owner
	// Namespace is the one that had to shrink. It is the object's own, unless that namespace only uses the object.
	Namespace string
	Err       error

	// HeldBack has the earlier editions to serve: the object's own, and for a Service that of its upstream policy.
	HeldBack map[object.ID]uint64
	// Outline is set for a route. Unless the route is held back, the outline is all that is served of it.
	Outline model.Outline
	// MaxTargets, unless zero, is how many of a Service's endpoints are served.
	MaxTargets int
	// Groups are set aside, as if Kong had refused them.
	Groups []model.EntityGroup
}

// Effect says what becomes of the object. It is empty for one that is set aside, whose readers say that.
func (c Cut) Effect() string {
	const previous = "its previous version stays, in memory only: a restart of the controller loses it"
	switch {
	case len(c.Groups) > 0:
		return ""
	case c.Outline > model.KeptOutline && len(c.HeldBack) > 0:
		return previous + "; there is no room even to keep broader routes from the requests that its latest version adds"
	case c.Outline > model.KeptOutline:
		return "its routes are left out, and there is no room even to keep broader routes from their requests"
	case len(c.HeldBack) > 0:
		return previous
	case c.MaxTargets > 0:
		return fmt.Sprintf("only %d of its endpoints get traffic", c.MaxTargets)
	default:
		return "its routes are closed"
	}
}

// Cuts are by object.
type Cuts map[object.ID]Cut

// Ledger has what each object took in a config that fitted.
type Ledger map[object.ID]Entry

// Entry is one object's part in a [Ledger].
type Entry struct {
	Own, Copies     model.Size
	Weight, Targets int
	// Revision is that of the edition that was served. PolicyRevision is the same for the upstream policy of a Service.
	Revision, PolicyRevision uint64
}

// NewLedger returns the ledger for the accounts that a graph was translated with.
func NewLedger(g *graph.Graph, accounts map[object.ID]*model.Account) Ledger {
	ledger := make(Ledger, len(accounts))
	for id, a := range accounts {
		entry := Entry{Own: a.Own, Copies: a.Copies, Weight: a.Weight, Targets: a.Targets, Revision: graph.EditionOf(g, id).Revision}
		if policy, ok := policyOf(g.Object(id)); ok {
			entry.PolicyRevision = graph.EditionOf(g, policy).Revision
		}
		ledger[id] = entry
	}
	return ledger
}
