package routing

import (
	"fmt"
	"net/http"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// tell gives both owners a finding with an example. The guard, if there is one, is a plugin of the victim's that the taker lacks.
func (r *reporter) tell(s shadow, taker, victim *entry, guard string) {
	tellsVictim := r.isDue(victim, s, false)
	// Every site would hear of a hidden challenge, and none has done anything wrong.
	tellsTaker := taker.route.Owner.ID != victim.route.Owner.ID && s != hiddenChallenge && r.isDue(taker, s, true)
	if !tellsVictim && !tellsTaker {
		return
	}
	tls := r.needsTLS(taker, victim)
	if s == otherScheme {
		tls = taker.scheme == plainOnly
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
	case s == otherServerName:
		return wording{
			victim: "%s loses requests to %s", taker: "%s takes requests from %s",
			cause: " with another TLS server name, which any client can send",
		}
	case s == duplicate && isSure:
		return wording{victim: "%s is a duplicate: all its requests go to %s", taker: "%s has the same match as %s, and takes its requests"}
	case isSure:
		w = wording{victim: "%s loses requests to %s", taker: "%s takes requests from %s"}
	}
	switch {
	case s == duplicate:
		w.cause = "; the two have the same match"
	case s == hiddenChallenge:
		w.cause = "; an ACME challenge goes first only on a host that it names"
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
