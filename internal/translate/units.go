package translate

import (
	"errors"
	"fmt"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Part is a type of Unit. The order is such that no part keeps an earlier one out
// of a probe, so when a growing list of units turns invalid, the last one is at fault.
type Part int

// The parts of a config.
const (
	VaultPart Part = iota
	CAPart
	CertificatePart
	RoutePart
	ServicePart
	UpstreamPolicyPart
	ConsumerPart
	CredentialPart
	PluginPart
	// ConsumerPluginPart is a plugin's instances that are bound to consumers, which Kong may refuse on their own.
	ConsumerPluginPart
)

// Unit is the smallest piece of a config that can be set aside. Every entity
// belongs to one. Any edit makes a new unit, which gives the object another try.
type Unit struct {
	Part Part
	// Source is the object whose tags the unit's entities carry.
	Source object.ID
	// Name is the Kong name of a route or service, since one source may give several.
	Name     string
	Revision uint64
	// Secret is true if the unit has values from a Secret, which Kong's complaints could quote.
	Secret bool
}

var errRefused = errors.New("refused by Kong")

// refusal returns an error if the unit is set aside.
func (t *translator) refusal(unit Unit) error {
	if t.SetAside == nil {
		return nil
	}
	if cause, aside := t.SetAside(unit); aside {
		return fmt.Errorf("%w: %s", errRefused, cause)
	}
	return nil
}

func (t *translator) unitOf(part Part, source object.ID, name string) Unit {
	return Unit{Part: part, Source: source, Name: name, Revision: t.Snapshot.Revision(source)}
}

func heldUnit(part Part, held reftrack.Result) Unit {
	return Unit{Part: part, Source: object.IDOfRef(held.Ref), Revision: held.Revision, Secret: true}
}
