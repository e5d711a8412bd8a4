package model

import (
	"errors"
	"fmt"

	"github.com/refgate/refgate/internal/object"
)

// EntityKind says what an [EntityGroup] consists of.
//
// The order matters to the search for what Kong refuses. Leaving out a later kind never
// keeps an earlier one out of a config. So when a growing list of groups becomes invalid,
// the last group is at fault.
type EntityKind int

// The kinds of entity group.
const (
	VaultEntities EntityKind = iota
	CAEntities
	CertificateEntities
	RouteEntities
	ServiceEntities
	UpstreamPolicyEntities
	ConsumerEntities
	CredentialEntities
	PluginEntities
	// ConsumerPluginEntities are the instances of a plugin that are bound to consumers. Kong may refuse only those.
	ConsumerPluginEntities
)

// EntityGroup is the smallest piece of a config that can be set aside. Every Kong entity
// belongs to one. Any edit makes a new group, which gives the object another try.
type EntityGroup struct {
	Kind EntityKind
	// Source is the object whose tags the entities carry.
	Source object.ID
	// Name is the Kong name of a route or service, since one source may give several.
	Name     string
	Revision uint64
	// Secret is true if the entities have values from a Secret, which Kong's complaints could quote.
	Secret bool
}

var errRefused = errors.New("refused by Kong")

// GroupFilter decides which entity groups go into a config, and lists what it decided. The zero value admits all.
type GroupFilter struct {
	// Refused has the groups that Kong has refused, each with the cause.
	Refused map[EntityGroup]string
	// Waits, unless nil, says why a group is set aside before Kong has seen it, or returns nil.
	Waits func(EntityGroup) error
	// Probe, unless nil, has the only groups to admit, for a config that is never loaded.
	Probe map[EntityGroup]bool
	// Oversized has the groups that there is no room for, each with an error that wraps [ErrOverBudget].
	Oversized map[EntityGroup]error

	// Admitted lists the groups that were let in, in order. One may be repeated.
	Admitted []EntityGroup
	// SetAside is the groups that were asked for, and are refused or wait.
	SetAside map[EntityGroup]string
}

// Admit returns an error if the group must stay out of the config.
func (f *GroupFilter) Admit(group EntityGroup) error {
	if err := f.Oversized[group]; err != nil {
		return err
	}
	if cause, refused := f.Refused[group]; refused {
		f.setAside(group, cause)
		return fmt.Errorf("%w: %s", errRefused, cause)
	}
	if f.Waits != nil {
		if reason := f.Waits(group); reason != nil {
			f.setAside(group, reason.Error())
			return reason
		}
	}
	if f.IsProbe() && !f.Probe[group] {
		return errRefused
	}
	f.Admitted = append(f.Admitted, group)
	return nil
}

func (f *GroupFilter) setAside(group EntityGroup, cause string) {
	if f.SetAside == nil {
		f.SetAside = map[EntityGroup]string{}
	}
	f.SetAside[group] = cause
}

// IsProbe reports whether the config only serves to find what Kong refuses.
// A missing plugin then closes nothing, since a closed route would hide its other plugins from Kong.
func (f *GroupFilter) IsProbe() bool { return f.Probe != nil }
