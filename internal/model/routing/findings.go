package routing

import (
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// shadow is a way in which one entry takes the requests of another.
type shadow uint8

const (
	// duplicate has the same match.
	duplicate shadow = iota
	// unreachable takes them all.
	unreachable
	// unguarded takes some, and lacks a guard.
	unguarded
	// misordered may take some, against the order.
	misordered
	// otherScheme may take those of a scheme that it is not meant for.
	otherScheme
	// otherServerName takes the requests that lack the TLS server name of a guarded route.
	otherServerName
	// hiddenChallenge takes the ACME challenges for its host from a broader one.
	hiddenChallenge
	// crowded is no shadow, but says that some may have been missed.
	crowded
	// overflowing is none either, but says that Kong's order is beyond control.
	overflowing
)

// maxFindings is the most that one object gets of each shadow and side. One route can shadow thousands.
const maxFindings = 3

// reporter finds the entries that lose requests which their owners would expect them to get.
type reporter struct {
	*table
	guards guards
	report *model.Report
	// keptOrder means that nothing has been lifted, by the operator's choice.
	keptOrder bool
	given     map[findingKind]int
}

type findingKind struct {
	object  object.ID
	shadow  shadow
	isTaker bool
}

func (r *reporter) check(notable []*entry) {
	s := search{table: r.table, found: r.checkContest, crowded: func(e *entry) {
		if r.isDue(e, crowded, false) {
			r.give(e, crowded, false, fmt.Sprintf("%s may overlap with more than %d other paths, and is neither ordered nor checked "+
				"against the rest: it may lose requests to any of them", e.field(), maxRivals))
		}
	}}
	for _, e := range notable {
		s.contests(e)
		if e.isChallenge {
			r.checkChallenge(e)
		}
		if overflows(e, r.flavor) && r.isDue(e, overflowing, false) {
			r.give(e, overflowing, false, e.field()+" "+overflowMessage)
		}
	}
}

const overflowMessage = "has four kinds of condition, or a regex priority outside 0 to 4095, and so its priority overflows in the " +
	"router flavor traditional_compatible: it goes before all other routes, and Kong's router may fail on a later change; use expressions"

func overflows(e *entry, flavor kong.Flavor) bool {
	return flavor == kong.TraditionalCompatible && e.strongestPiece().overflows()
}

// checkChallenge tells the owner of a challenge path that a plugin stands in the way. Refgate takes no guard off a route.
func (r *reporter) checkChallenge(e *entry) {
	plugins := append(pluginsOf(e.route), r.guards.globals...)
	if i := slices.IndexFunc(plugins, (*model.Plugin).TurnsAwayStrangers); i >= 0 {
		r.report.Advisef(e.route.Owner, "%s is for an ACME challenge, and the plugin %s turns the ACME server away",
			e.field(), plugins[i].Type)
	}
}

func (r *reporter) checkContest(c contest) {
	first, second := c.first, c.second
	if first.route == second.route && first.host != second.host {
		return
	}
	r.checkServerNames(first, second)
	r.checkServerNames(second, first)
	switch {
	case !c.binding:
		r.checkTaker(first, second)
		r.checkTaker(second, first)
	case r.isSure(first, second):
		r.checkTaker(first, second)
	default:
		r.tell(misordered, second, first, r.guards.lacking(second, first))
	}
}

// needsSpecialCheck reports whether a contest may give a finding even if it is between two sites, or its winner is an exception.
func (t *table) needsSpecialCheck(c contest) bool {
	return mayTakeOtherScheme(c.first, c.second, t.flavor) || hidesChallenge(c.first, c.second) ||
		len(c.first.conditions.SNIs)+len(c.second.conditions.SNIs) > 0
}

// mayTakeOtherScheme reports whether a router gives the taker requests of a scheme that it is not for, and that may do harm.
// A victim for every host is left out, or each site that has no HTTPS would hear of it.
func mayTakeOtherScheme(taker, victim *entry, flavor kong.Flavor) bool {
	if flavor == kong.Expressions || taker.isChallenge {
		return false
	}
	return haveOppositeSchemes(taker, victim) ||
		taker.scheme == plainOnly && victim.scheme == bothSchemes && victim.hasHosts && hasPlugins(victim.route)
}

func hidesChallenge(taker, victim *entry) bool {
	return victim.isChallenge && !taker.isChallenge && layerOf(taker.host.name) > layerOf(victim.host.name)
}

// checkServerNames finds the guarded route that any client can pass by, since it chooses the server name apart from the Host.
func (r *reporter) checkServerNames(taker, victim *entry) {
	if len(victim.conditions.SNIs) == 0 || len(taker.conditions.SNIs) > 0 || !haveOneBackend(taker, victim) || isException(taker, victim) {
		return
	}
	if guard := r.guards.lacking(taker, victim); guard != "" && !taker.isChallenge {
		r.tell(otherServerName, taker, victim, guard)
	}
}

// checkTaker looks at what an entry does to another, if it can take any of its requests.
func (r *reporter) checkTaker(taker, victim *entry) {
	switch {
	case taker.route == victim.route:
	case taker.isPattern() && victim.isPattern() && !hasPlugins(victim.route) && !taker.path.SameAs(*victim.path):
	case taker.ordering == model.ByScheme, victim.ordering == model.ByScheme: // The source has reported what it could not keep apart.
	case r.isSure(victim, taker):
	case hidesChallenge(taker, victim):
		r.tell(hiddenChallenge, taker, victim, "")
	case haveOppositeSchemes(taker, victim):
		if !taker.isChallenge && (taker.scheme == plainOnly || taker.route.match.Scheme == model.SecureOnly && !redirects(taker)) {
			r.tell(otherScheme, taker, victim, r.guards.lacking(taker, victim))
		}
	default:
		r.checkShadow(taker, victim)
	}
}

func (r *reporter) checkShadow(taker, victim *entry) {
	covers := !isException(taker, victim) && r.covers(taker, victim)
	bypassed := r.guards.bypassed(taker, victim, r.patterns)
	switch {
	case covers && areAlike(taker, victim):
	case covers && r.covers(victim, taker) && !victim.isDefaultBackend:
		r.tell(duplicate, taker, victim, r.guards.lacking(taker, victim))
	case covers && r.prevails(taker, victim):
		r.tell(unreachable, taker, victim, r.guards.lacking(taker, victim))
	case bypassed != "":
		r.tell(unguarded, taker, victim, bypassed)
	case mayTakeOtherScheme(taker, victim, r.flavor) && restrictsAccess(victim.route) && !restrictsAccess(taker.route):
		// What is meant as an exception over HTTP is not meant over HTTPS.
		r.tell(otherScheme, taker, victim, r.guards.lacking(taker, victim))
	}
}

func redirects(e *entry) bool { return e.route.Handling.RedirectStatus != 0 }

// areAlike reports whether it makes no difference which of two entries of one object takes a request.
func areAlike(a, b *entry) bool {
	own, theirs := a.route, b.route
	return own.Owner.ID == theirs.Owner.ID && own.Backend == theirs.Backend && own.Closed == theirs.Closed &&
		len(own.Plugins) == len(theirs.Plugins) && (own.Owner.ID.Kind == object.Ingress || a.path.Position.Rule == b.path.Position.Rule)
}
