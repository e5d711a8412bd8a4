package gateway

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// An upgrade is a placement whose rule only redirects from http to https. Under a traditional router, a route of its
// own would take the very requests that it has redirected. So the placements that serve HTTPS redirect in its place.

// redirectInPlaceOf426 gives each placement for HTTPS alone the status of an upgrade that has a host in common with it.
func (s schemeSeparator) redirectInPlaceOf426(upgrades []*placement) {
	if len(upgrades) == 0 {
		return
	}
	own, narrower := map[string]int{}, map[string]int{} // The first status on a hostname, and the first within it.
	for _, upgrade := range upgrades {
		own[upgrade.host] = cmp.Or(own[upgrade.host], upgrade.upgradeStatus())
		for _, host := range model.Covering(upgrade.host) {
			narrower[host] = cmp.Or(narrower[host], upgrade.upgradeStatus())
		}
	}
	statusFor := func(hosts ...string) (status int) {
		for _, host := range hosts {
			for _, broader := range model.Covering(host) {
				status = cmp.Or(status, own[broader])
			}
			status = cmp.Or(status, narrower[host])
		}
		return status
	}
	for host, onHost := range s.all {
		for _, p := range onHost {
			switch {
			case p.plain || !p.isHTTPRoute():
			case p.mixedHosts: // Two statuses would split its Kong route, and raise the rank of the exact hosts.
				p.inheritedUpgrade = statusFor(p.route.hosts...)
			default:
				p.inheritedUpgrade = statusFor(host)
			}
		}
	}
}

// handOverUpgrade leaves an upgrade to the placements that serve HTTPS. It keeps its own route only if that takes no request of theirs.
func (s schemeSeparator) handOverUpgrade(upgrade *placement) {
	secure := slices.DeleteFunc(s.all.covering(upgrade.host), func(p *placement) bool { return !p.secure || !p.isHTTPRoute() })
	upgrade.dropped = s.all.mayTakeHTTPS(upgrade)
	s.adviseOfMissedRedirects(upgrade, secure)

	// A copy is safe only if the placements that go before it have theirs already.
	slices.SortStableFunc(secure, byPrecedence)
	for _, app := range secure {
		if !app.plain || !upgrade.precedes(app) || !upgrade.mayShareAPath(app) {
			continue
		}
		shared, obstacle := sharedPart(upgrade, app)
		if obstacle == "" && slices.ContainsFunc(secure, func(p *placement) bool { return p.precedes(app) && p.covers(shared) }) {
			continue // Another placement serves that part.
		}
		if obstacle == "" && s.all.splitMayOutrank(app, shared, upgrade) {
			obstacle = "whose redirected part could outrank a third route"
		}
		if obstacle != "" {
			s.report.Brokenf(upgrade.route.owner, "%s: plain requests are not all redirected: the router flavor %s cannot choose by "+
				"scheme between this rule and a route on both an HTTP and an HTTPS listener, %s; "+
				"attach that route to the HTTPS listener alone", upgrade.rule, s.flavor, obstacle)
			continue
		}
		if !shared.covers(app) {
			app.route.placements = append(app.route.placements, shared)
			s.all.add(shared)
			app = shared
		}
		app.plain, app.inheritedUpgrade, app.redirectsInstead = false, upgrade.upgradeStatus(), true
	}
}

// adviseOfMissedRedirects tells an upgrade about the plain requests that the placements for HTTPS will not redirect for it.
func (s schemeSeparator) adviseOfMissedRedirects(upgrade *placement, secure []*placement) {
	owner := upgrade.route.owner
	if upgrade.dropped && !slices.ContainsFunc(secure, func(p *placement) bool { return p.covers(upgrade) }) {
		s.report.Advisef(owner, "%s redirects only the requests that an HTTPRoute serves over HTTPS: under the router flavor %s "+
			"a route of its own could take HTTPS requests from another, which %s avoids", upgrade.rule, s.flavor, kong.Expressions)
	}
	for _, p := range secure {
		if p.plain && p.covers(upgrade) && p.precedes(upgrade) {
			s.report.Advisef(owner, "%s redirects nothing: %s has the same match on the HTTP listener and goes first; "+
				"attach that route to the HTTPS listener alone", upgrade.rule, model.Rival(p.route.owner, owner))
		}
	}
}

// sharedPart returns a copy of app, cut down to the requests that upgrade matches too, or else why that cannot be done.
func sharedPart(upgrade, app *placement) (shared *placement, obstacle string) {
	shared = new(*app)
	shared.host, shared.schemeChanges = upgrade.host, schemeChanges{order: app.order, copyOf: app}
	switch settings := &upgrade.route.plan.settings; {
	case upgrade.coversMatch(app):
	case !app.coversMatch(upgrade) || settings.Methods != nil || settings.Headers != nil:
		return nil, "whose match overlaps in part"
	case app.rule.filters.RewritesPrefix() || ptr.Deref(app.route.plan.settings.StripPath, false):
		return nil, "which strips or replaces a shorter prefix"
	default:
		shared.match = new(*upgrade.match)
		shared.match.index, shared.match.path.Position = app.match.index, app.match.path.Position
	}
	return shared, ""
}

// splitMayOutrank reports whether a route of its own for the shared part of app could take a request from a third route.
func (all placementsByHost) splitMayOutrank(app, shared, upgrade *placement) bool {
	if !shared.covers(app) {
		return all.copyMayOutrank(shared, upgrade)
	}
	// No copy is made, but the hosts of app's Kong route are parted. The exact ones may lose the wildcard that kept their rank low.
	return app.mixedHosts && slices.ContainsFunc(app.route.placements, func(p *placement) bool {
		parted := *p
		parted.mixedHosts, parted.copyOf = false, p
		return p.rule == app.rule && p.copyOf == nil && rankOf(p.host) == exactHost && all.copyMayOutrank(&parted, upgrade)
	})
}

// copyMayOutrank reports whether a copy could take a request that its original leaves to another route.
func (all placementsByHost) copyMayOutrank(copied, upgrade *placement) bool {
	original, others := copied.copyOf, all.overlapping(copied)
	return slices.ContainsFunc(others, func(other *placement) bool {
		if other == original || other.upgradeStatus() != 0 || other.outranks(copied) || original.outranks(other) {
			return false
		}
		// The other is safe if it has a copy of its own that goes first, for all that it shares with the upgrade.
		return !slices.ContainsFunc(others, func(p *placement) bool {
			isCopyHere := p.copyOf == other && p.host == copied.host
			return isCopyHere && (p.coversMatch(other) || p.coversMatch(upgrade)) && p.outranks(copied)
		})
	})
}
