package inspect

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// parents returns the Gateways and ListenerSets of all fleets, with their listeners.
func (s *Inspection) parents() map[object.ID]*gatewayapi.Parent {
	g := s.translation.Graph
	gateways, parents := map[object.ID]*gatewayapi.Gateway{}, map[object.ID]*gatewayapi.Parent{}
	for _, obj := range graph.All[*gatewayv1.Gateway](g) {
		gateway := gatewayapi.NewGateway(obj, nil, gatewayapi.Ports{})
		gateways[object.IDOf(obj)], parents[object.IDOf(obj)] = gateway, &gateway.Parent
	}
	for _, set := range graph.All[*gatewayv1.ListenerSet](g) {
		if id, _ := gatewayapi.GatewayOf(set); gateways[id] != nil {
			parents[object.IDOf(set)] = &gateways[id].AddListenerSet(set, namespaceOf(g, set)).Parent
		}
	}
	return parents
}

func namespaceOf(g *graph.Graph, obj object.Object) *corev1.Namespace {
	namespace, _ := graph.Get[*corev1.Namespace](g, "", obj.GetNamespace())
	return namespace
}

// attachments returns the listeners that take each Gateway API route, whether or not they are served.
func (s *Inspection) attachments() (all []*gatewayapi.Attachment) {
	parents := s.parents()
	for _, route := range s.translation.Graph.OfKinds(gatewayapi.RouteKinds...) {
		all = append(all, gatewayapi.Attach(gatewayapi.RouteOf(route), parents, namespaceOf(s.translation.Graph, route)))
	}
	return all
}

// listenerFindings gives a route a finding for each of its listeners that is not served. Translation gives that only to the Gateway.
func (s *Inspection) listenerFindings() (findings []model.Finding) {
	for _, route := range s.attachments() {
		for _, l := range route.Listeners() {
			if cause, served := s.listenerState(l); !served && s.isInFleet(l) {
				message := fmt.Sprintf("listener %s of %s: %s; the route is not served on that listener",
					l.Spec.Name, object.IDOf(l.Parent.Object), cause)
				findings = append(findings, s.finding(route.ID, model.Broken, message))
			}
		}
	}
	return findings
}

func (s *Inspection) listenerState(l *gatewayapi.Listener) (cause string, served bool) {
	parent := object.IDOf(l.Parent.Object)
	var conditions []metav1.Condition
	for _, status := range s.Statuses.Gateways[parent].Listeners {
		if status.Name == l.Spec.Name {
			conditions = status.Conditions
		}
	}
	for _, status := range s.Statuses.ListenerSets[parent].Listeners {
		if status.Name == l.Spec.Name {
			conditions = status.Conditions
		}
	}
	programmed := meta.FindStatusCondition(conditions, gatewayapi.Programmed)
	if programmed == nil {
		return "its Gateway is not accepted", false
	}
	return programmed.Message, programmed.Status == metav1.ConditionTrue
}
