package model

import (
	"errors"
	"slices"

	"github.com/refgate/refgate/pkg/reftrack"
)

// UnresolvedPolicy is the operator's choice of what becomes of a route whose guard is missing or broken.
type UnresolvedPolicy uint8

const (
	// CloseUnresolved closes the route.
	CloseUnresolved UnresolvedPolicy = iota
	// SkipUnresolved serves the route without the guard, as KIC does.
	SkipUnresolved
)

// Effect says what becomes of a subject, such as "its routes are", that cannot have the plugin.
func (u UnresolvedPolicy) Effect(p *Plugin, subject string) string {
	switch {
	case !p.IsGuard():
		return subject + " served without it"
	case u.skips(p):
		return subject + " served without it, and would be closed but for --unresolved-plugin=skip"
	default:
		return subject + " closed"
	}
}

// skips is false if a plugin or its Secret is over budget, whatever the operator chose: others' growth must open nobody's route.
func (u UnresolvedPolicy) skips(p *Plugin) bool {
	return u == SkipUnresolved && !errors.Is(p.Err, ErrOverBudget) && !errors.Is(p.Err, reftrack.ErrOverBudget)
}

// protection is the state of a route, backend or consumer, given the guards that it has lost. A greater one outweighs a lesser.
type protection uint8

const (
	guarded protection = iota
	// unguarded is served without a guard, because the operator chose that over closing, or because the guard is another controller's.
	unguarded
	closed
)

// without returns the state of whatever has to do without a plugin. This is the one place that decides to fail closed.
func (r *Rules) without(p *Plugin) protection {
	switch {
	case !p.IsGuard() || r.Groups.IsProbe():
		return guarded
	case r.Unresolved.skips(p):
		return unguarded
	default:
		return closed
	}
}

// globals are the plugins that apply to every route.
type globals struct {
	plugins []*Plugin
	// requests and streams are the state that the broken ones leave those routes in.
	requests, streams protection
}

// settleGlobals gives each type of plugin to the oldest global one that is valid and enabled.
func (r *Rules) settleGlobals(oldestFirst []*Plugin) (g globals) {
	types := claims[string]{}
	for _, p := range oldestFirst {
		rival, taken := types.rival(p.Type, p.Owner)
		switch {
		case taken && !p.Disabled:
			r.Report.Brokenf(p.Owner, "it is not applied globally: Kong takes one global %s, and that is %s", p.Type, rival)
		case taken:
		case p.Err != nil:
			g.requests = max(g.requests, r.without(p))
			if p.runsOnStreams() {
				g.streams = max(g.streams, r.without(p))
			}
		default:
			// An enabled plugin takes the place of a disabled one.
			g.plugins = append(slices.DeleteFunc(g.plugins, func(other *Plugin) bool { return other.Type == p.Type }), p)
			if !p.Disabled {
				types[p.Type] = &p.Owner
			}
		}
	}
	return g
}

// running returns the plugin that Kong runs for a slot that a route leaves empty: the backend's, or else the global one. It may be nil.
func (g globals) running(at slot, onBackend slots) *Plugin {
	if p := onBackend.filled[at]; p.runsAs(at.pluginType) {
		return p
	}
	for _, p := range g.plugins {
		if p.runsAs(at.pluginType) {
			return p
		}
	}
	return nil
}
