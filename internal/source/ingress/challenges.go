package ingress

import (
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// An ACME server asks for its token over plain HTTP, with no header of ours, and before the host has a certificate. cert-manager
// may add the token's path to the Ingress of the site itself. This file keeps what that Ingress asks for out of the token's way.

// freeChallenges gives the challenge paths of each route what they need, in a route of their own if there are other paths too.
func (p *planner) freeChallenges(routes []plannedRoute) []plannedRoute {
	for i := range len(routes) {
		match := routes[i].spec.Match.(*model.RequestMatch)
		if !slices.ContainsFunc(match.Paths, p.mustBeFreed) {
			continue
		}
		freed, others := *match, *match
		freed.Paths = slices.DeleteFunc(slices.Clone(match.Paths), func(path model.Path) bool { return !p.mustBeFreed(path) })
		others.Paths = slices.DeleteFunc(slices.Clone(match.Paths), p.mustBeFreed)

		challenge := routes[i]
		challenge.free(&freed)
		if len(others.Paths) == 0 {
			routes[i] = challenge
			continue
		}
		challenge.spec.Name += ".acme"
		routes[i].spec.Match = &others
		routes = append(routes, challenge)
	}
	return routes
}

// mustBeFreed reports whether a path is for challenges, and something that the Ingress asks for could keep them from it.
func (p *planner) mustBeFreed(path model.Path) bool {
	if !path.IsChallenge() {
		return false
	}
	s := &p.settings
	changesPath := s.StripPath != nil && *s.StripPath || s.Rewrite != ""
	refusesPlain := len(s.Protocols) > 0 && !slices.Contains(s.Protocols, model.ProtocolHTTP)
	needsCertificate := refusesPlain || p.opts.Withhold && len(p.ing.Spec.TLS) > 0
	if isToken := len(path.Value) > len(model.ChallengeFolder); isToken {
		return needsCertificate || changesPath || !p.conditions.IsZero()
	}
	// The whole folder is a path that the author wrote, so the annotations are meant for it. With
	// a path that is stripped or rewritten, freeing it would open all of the backend to plain HTTP.
	return needsCertificate && !changesPath && p.conditions.IsZero()
}

// free has the route serve its paths as they come, over both schemes.
func (r *plannedRoute) free(match *model.RequestMatch) {
	match.Scheme = model.AnyScheme
	match.SetConditions(model.Conditions{})
	r.spec.Match, r.spec.Protocols, r.spec.Handling.StripPath = match, nil, model.Unset
	r.spec.Precedence.Ordering = model.BySpecification
	r.isFreed = true
}
