package routing

import (
	"fmt"
	"net/http"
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
	// crowded is no shadow, but says that some may have been missed.
	crowded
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
	}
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
	switch {
	case first.route == second.route && first.host != second.host:
	case !c.binding:
		r.checkTaker(first, second)
		r.checkTaker(second, first)
	case r.isSure(first, second):
		r.checkTaker(first, second)
	default:
		r.tell(misordered, second, first, r.guards.lacking(second, first))
	}
}

// checkTaker looks at what an entry does to another, if it can take any of its requests.
func (r *reporter) checkTaker(taker, victim *entry) {
	hasOtherScheme := haveOppositeSchemes(taker, victim)
	if isException(taker, victim) && !hasOtherScheme || taker.route == victim.route || r.isSure(victim, taker) {
		return
	}
	isBetweenSchemes := taker.ordering == model.ByScheme || victim.ordering == model.ByScheme
	covers := r.covers(taker, victim)
	switch {
	case isBetweenSchemes: // The source has reported what it could not keep apart.
	case hasOtherScheme:
		if !taker.isChallenge && (taker.scheme == plainOnly || taker.route.match.Scheme == model.SecureOnly && !redirects(taker)) {
			r.tell(otherScheme, taker, victim, "")
		}
	case covers && r.covers(victim, taker) && !victim.isDefaultBackend:
		if !areAlike(taker, victim) {
			r.tell(duplicate, taker, victim, r.guards.lacking(taker, victim))
		}
	case covers && r.prevails(taker, victim):
		if !areAlike(taker, victim) {
			r.tell(unreachable, taker, victim, r.guards.lacking(taker, victim))
		}
	default:
		if guard := r.guards.bypassed(taker, victim, r.patterns); guard != "" {
			r.tell(unguarded, taker, victim, guard)
		}
	}
}

func redirects(e *entry) bool { return e.route.Handling.RedirectStatus != 0 }

// areAlike reports whether it makes no difference which of two entries of one object takes a request.
func areAlike(a, b *entry) bool {
	own, theirs := a.route, b.route
	return own.Owner.ID == theirs.Owner.ID && own.Backend == theirs.Backend && own.Closed == theirs.Closed &&
		len(own.Plugins) == len(theirs.Plugins) && (own.Owner.ID.Kind == object.Ingress || a.path.Position.Rule == b.path.Position.Rule)
}

// tell gives both owners a finding with an example. The guard, if there is one, is a plugin of the victim's that the taker lacks.
func (r *reporter) tell(s shadow, taker, victim *entry, guard string) {
	tellsVictim := r.isDue(victim, s, false)
	tellsTaker := taker.route.Owner.ID != victim.route.Owner.ID && r.isDue(taker, s, true)
	if !tellsVictim && !tellsTaker {
		return
	}
	tls := r.needsTLS(taker, victim)
	if s == otherScheme {
		tls = victim.scheme == secureOnly
	}
	example, ok := r.example(taker, victim, tls)
	if !ok || victim.route.IsGRPC() && example.Method != http.MethodPost { // No gRPC call has another method.
		return
	}
	w := r.wording(s, r.isSure(taker, victim))
	if tellsVictim {
		message := fmt.Sprintf(w.victim, victim.field(), nameFor(victim, taker))
		if guard != "" {
			message += ", which lacks its " + guard
		}
		r.give(victim, s, false, message+", for example "+example.describe(victim, taker)+w.cause)
	}
	if tellsTaker {
		message := fmt.Sprintf(w.taker, taker.field(), nameFor(taker, victim))
		if guard != "" && taker.sharesNamespaceWith(victim) {
			message += ", without its " + guard
		}
		r.give(taker, s, true, message+", for example "+example.describe(taker, victim)+w.cause)
	}
}

// wording has the start of the finding for each side, with places for its own field and for the other side, and the end for both.
type wording struct{ victim, taker, cause string }

func (r *reporter) wording(s shadow, isSure bool) wording {
	w := wording{victim: "%s may lose requests to %s", taker: "%s may take requests from %s"}
	switch {
	case s == unreachable:
		return wording{victim: "%s is unreachable: all its requests go to %s", taker: "%s takes all the requests of %s"}
	case s == duplicate && isSure:
		return wording{victim: "%s is a duplicate: all its requests go to %s", taker: "%s has the same match as %s, and takes its requests"}
	case isSure:
		w = wording{victim: "%s loses requests to %s", taker: "%s takes requests from %s"}
	}
	switch {
	case s == duplicate:
		w.cause = "; the two have the same match"
	case s == otherScheme:
		w.cause = fmt.Sprintf("; the router flavor %s cannot choose by scheme, which takes %s", r.flavor, kong.Expressions)
	case s == misordered && r.keptOrder:
		w.cause = "; that is KIC's order, which --route-order=kic keeps"
	case s == misordered:
		w.cause = fmt.Sprintf("; the router flavor %s cannot be made to order the two", r.flavor)
	}
	return w
}

// nameFor names the other side for an owner, who must not learn what objects other namespaces have.
func nameFor(reader, other *entry) string {
	switch owner := other.route.Owner; {
	case owner.ID == reader.route.Owner.ID:
		return other.field()
	case reader.sharesNamespaceWith(other):
		return other.field() + " of " + owner.String()
	default:
		return "a route in another namespace"
	}
}

func (r *reporter) isDue(e *entry, s shadow, isTaker bool) bool {
	return r.given[findingKind{e.route.Owner.ID, s, isTaker}] < maxFindings
}

func (r *reporter) give(e *entry, s shadow, isTaker bool, message string) {
	r.given[findingKind{e.route.Owner.ID, s, isTaker}]++
	r.report.Add(e.route.Owner, model.Advice, message)
}
