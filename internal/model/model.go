// Package model stands between Kubernetes and Kong.
//
// The sources say what each object asks for: routes, backends, plugins, consumers and
// claims, each with its [Owner]. [Rules] decides, in one way for every kind of object,
// who wins each claim, which route goes first, where each plugin runs and what is closed.
// The outcome is a [Model], which a renderer can write down without deciding anything.
//
// A guard is a plugin that a route must not be served without. A closed route keeps its
// match and answers with an error, because dropping it would hand its requests to a broader route.
package model

import (
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/object"
)

// Traffic is what the objects of one or more sources ask to have served, before any conflict is settled.
type Traffic struct {
	Routes   []*Route
	Streams  []StreamClaim
	Backends []*Backend
	Hosts    []HostClaim
	// BrokenPlugins are named by rules whose routes are closed for that reason, and so carry no reference to them.
	BrokenPlugins []PluginName
	// UnenforcedAccess has the Ingresses with an access rule for another controller. Add leaves it as it is.
	UnenforcedAccess map[object.ID]bool
}

// Add appends the traffic of another source.
func (t *Traffic) Add(more Traffic) {
	t.Routes = append(t.Routes, more.Routes...)
	t.Streams = append(t.Streams, more.Streams...)
	t.Backends = append(t.Backends, more.Backends...)
	t.Hosts = append(t.Hosts, more.Hosts...)
	t.BrokenPlugins = append(t.BrokenPlugins, more.BrokenPlugins...)
}

// Model is all that one fleet of Kongs is to serve.
type Model struct {
	Served
	Consumers    []*Consumer
	Certificates []*Certificate
	Hosts        []Host
	CAs          []*CA
	Vaults       []*Vault
}

// Rules makes the decisions that are the same for all kinds of object. It keeps nothing between
// calls: each method takes what it depends on, and writes only to Report, Groups and Meter.
type Rules struct {
	Kong       kong.Profile
	Unresolved UnresolvedPolicy
	Groups     *GroupFilter
	Report     *Report
	Meter      *Meter
	// UnenforcedAccess has the objects whose open routes count as unguarded, since Kong does not enforce an access rule of theirs.
	UnenforcedAccess map[object.ID]bool
}
