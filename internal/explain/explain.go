// Package explain predicts what Kong does with one request, given the model that its config was rendered from.
//
// The model holds Secret values, and an [Explanation] has none. It never quotes a plugin's config, and it does
// not even look at one that came from a Secret: what such a plugin does to a request counts as not known.
package explain

import (
	"cmp"
	"time"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Input is what one fleet of Kongs serves. Kong and Model decide the prediction. The rest adds names and causes, and may be empty.
type Input struct {
	Kong  kong.Profile
	Model *model.Model

	Findings []model.Finding
	// Now is the time by which a certificate has expired or not.
	Now time.Time
	// Objects are all those that were read, served or not.
	Objects Objects
	// NotServed says why the fleet does not look at an object.
	NotServed map[object.ID]string
	// Listeners are those of the fleet's Gateways.
	Listeners []GatewayListener
	// Assumed are the Secrets that are only taken to exist.
	Assumed []object.ID
	// InFiles has the objects that come from manifests. Such a Service may get endpoints that are not among the Objects.
	InFiles map[object.ID]bool
}

// Explain returns what comes of a request.
func Explain(in Input, request Request) *Explanation {
	e := &Explanation{
		Method: request.method, URL: request.url, RouterFlavor: in.Kong.Flavor, KongVersion: in.Kong.Version, Path: request.path,
	}
	e.Listeners = in.listenersFor(request)
	if request.secure {
		e.Certificate = in.certificateFor(request)
	}
	verdict := in.lookUp(request, &e.Doubts)
	e.Losers, e.Misses, e.LeftOut = losersOf(verdict), nearestMisses(verdict, request.path), in.leftOut(request, verdict)
	if verdict.Winner == nil {
		e.Answer = in.notFound(request, verdict)
		e.Doubts.addEarlyPlugins(in.chainOf(nil))
		return e
	}

	winner, plugins := *verdict.Winner, in.chainOf(verdict.Winner.Route)
	e.Route = new(routeOf(winner))
	e.Route.OtherNames = verdict.Equals
	if winner.Route.Owner.ID.Kind == object.Ingress {
		e.Listeners = nil // An Ingress is served on every port, whatever the Gateways say.
	} else if len(in.Listeners) > 0 && len(e.Listeners) == 0 {
		e.Doubts.addf(AboutConnection, "no listener of a Gateway has this protocol, port and host, so the request may not reach Kong")
	}
	e.Plugins = in.describePlugins(winner, plugins)
	e.Findings = in.findingsAlong(winner, plugins)
	e.Answer = answerOfRouter(winner.Route, request, &e.Doubts)
	if e.Answer != nil {
		if len(plugins.running()) > 0 {
			e.Answer.Details = []string{"that is before the route's plugins can act on the request"}
		}
		e.Doubts.addEarlyPlugins(plugins)
		return e
	}

	e.Answer, e.Backend = in.follow(trip{flavor: in.Kong.Flavor, request: request, winner: winner, plugins: plugins, doubts: &e.Doubts})
	return e
}

// follow takes a request through the plugins and on to the backend. An open route's backend is returned even if Kong answers first.
func (in Input) follow(t trip) (*Answer, *Backend) {
	answer := t.answerOfPlugins()
	switch route := t.winner.Route; {
	case route.Closed:
		return in.closedAnswer(t.winner, answer), nil
	case route.Backend == nil:
		return cmp.Or(answer, noService()), nil
	default:
		backend, failure := in.backendOf(t)
		return cmp.Or(answer, failure), backend
	}
}
