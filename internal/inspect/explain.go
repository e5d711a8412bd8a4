package inspect

import (
	"maps"
	"slices"

	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// Explain says what the Kongs of the inspected fleet do with a request.
func (s *Inspection) Explain(request explain.Request) *explain.Explanation {
	fleet := s.translation.Options.Fleet
	in := explain.Input{
		Kong: s.translation.Kong, Model: s.Model, Now: s.translation.Now, Objects: s.input.Objects, Assumed: s.Assumed(),
		Findings:  sortedFindings(slices.Concat(s.Findings, s.listenerFindings())),
		NotServed: s.notServedByFleet(), InFiles: s.input.inFiles,
	}
	parents := s.parents()
	for _, id := range slices.SortedFunc(maps.Keys(parents), object.ID.Compare) {
		for _, l := range parents[id].Listeners {
			listener := explain.GatewayListener{Listener: l}
			if cause, served := s.listenerState(l); !served {
				listener.NotServed = cause
			}
			if s.isInFleet(l) {
				in.Listeners = append(in.Listeners, listener)
			}
		}
	}
	explanation := explain.Explain(in, request)
	if fleet.IsDedicated() {
		explanation.Fleet = new(explain.Object(fleet.Gateway))
	}
	return explanation
}

// notServedByFleet says why the controller does not look at an object, or leaves it to other Kongs.
func (s *Inspection) notServedByFleet() map[object.ID]string {
	reasons := map[object.ID]string{}
	for _, omission := range s.Foreign() {
		reasons[omission.Object] = omission.Reason
	}
	for _, route := range s.attachments() {
		if listeners := route.Listeners(); len(listeners) > 0 && !slices.ContainsFunc(listeners, s.isInFleet) {
			reasons[route.ID] = "other Kongs serve its " + object.IDOf(listeners[0].Gateway.Object).String()
		}
	}
	if s.translation.Options.Fleet.IsDedicated() {
		for _, ingress := range s.translation.Graph.OfKinds(object.Ingress) {
			reasons[object.IDOf(ingress)] = "the Kongs of the default fleet serve it"
		}
	}
	return reasons
}

func (s *Inspection) isInFleet(l *gatewayapi.Listener) bool {
	return s.translation.Options.Fleet.Serves(object.IDOf(l.Gateway.Object))
}
