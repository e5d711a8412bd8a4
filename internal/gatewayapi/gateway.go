package gatewayapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// Parent is what a route can attach to: a Gateway or a ListenerSet.
type Parent struct {
	Object object.Object
	// Listeners are those that the object itself declares.
	Listeners []*Listener

	rejected *Fault
}

// Faults returns all that is wrong with the object and its listeners.
func (p *Parent) Faults() []*Fault {
	faults := []*Fault{p.rejected}
	for _, l := range p.Listeners {
		for _, fault := range []*Fault{l.rejected, l.certificateFault, l.kindsFault, l.Caveat} {
			faults = append(faults, l.withListenerName(fault))
		}
	}
	return slices.DeleteFunc(faults, func(f *Fault) bool { return f == nil })
}

// Gateway is a Gateway object, with the results of checking it.
type Gateway struct {
	Parent
	Object *gatewayv1.Gateway
	// AllListeners are the Gateway's own, followed by those of its ListenerSets.
	AllListeners []*Listener
	// ClientCertificateFault is set by the caller, if it finds that it cannot use the Gateway's client certificate.
	ClientCertificateFault *Fault
	// Veto, if the caller sets it, may reject each listener that is added from then on, before that takes a port or hostname.
	Veto func(*Listener) *Fault

	kongPorts Ports
	ports     map[gatewayv1.PortNumber]*port
	sets      []*ListenerSet
}

// NewGateway checks a Gateway and its listeners. class is nil if it has just been deleted.
func NewGateway(obj *gatewayv1.Gateway, class *gatewayv1.GatewayClass, ports Ports) *Gateway {
	g := &Gateway{Parent: Parent{Object: obj}, Object: obj, kongPorts: ports, ports: map[gatewayv1.PortNumber]*port{}}
	switch {
	case value(obj.Spec.Infrastructure).ParametersRef != nil:
		g.rejected = Faultf(gatewayv1.GatewayReasonInvalidParameters,
			"spec.infrastructure.parametersRef is not supported: there is no kind of parameters")
	case class != nil && ClassFault(class) != nil:
		g.rejected = Faultf(gatewayv1.GatewayReasonInvalidParameters,
			"GatewayClass %s is not accepted: %s", class.Name, ClassFault(class).Cause)
	}
	g.addListeners(&g.Parent, obj.Spec.Listeners)
	return g
}

func (g *Gateway) addListeners(parent *Parent, specs []gatewayv1.Listener) {
	for i := range specs {
		spec := &specs[i]
		if g.ports[spec.Port] == nil {
			g.ports[spec.Port] = &port{byHost: map[string][]*Listener{}, within: map[string][]*Listener{}}
		}
		l := &Listener{Spec: spec, Gateway: g, Parent: parent, Host: string(value(spec.Hostname)), port: g.ports[spec.Port]}
		l.check(specs)
		if l.rejected == nil && g.Veto != nil {
			l.rejected = g.Veto(l)
		}
		if l.rejected == nil {
			l.port.add(l)
		}
		parent.Listeners = append(parent.Listeners, l)
		g.AllListeners = append(g.AllListeners, l)
	}
}

// ClassFault says why a class of ours is not accepted, if it is not.
func ClassFault(class *gatewayv1.GatewayClass) *Fault {
	if class.Spec.ParametersRef != nil {
		return Faultf(gatewayv1.GatewayClassReasonInvalidParameters, "spec.parametersRef is not supported: there is no kind of parameters")
	}
	return nil
}

// Status returns the Gateway's status, without its addresses.
func (g *Gateway) Status() gatewayv1.GatewayStatus {
	var status gatewayv1.GatewayStatus
	var invalid, unresolved *Fault
	for _, l := range g.Listeners {
		status.Listeners = append(status.Listeners, l.status())
		if l.rejected != nil {
			invalid = invalid.And(Faultf(gatewayv1.GatewayReasonListenersNotValid, "%s", l.withListenerName(l.rejected).Cause))
		}
		if fault := l.unresolved(); fault != nil {
			unresolved = unresolved.And(Faultf("ListenersNotResolved", "%s", l.withListenerName(fault).Cause))
		}
	}
	accepted := Condition(g.Object, Accepted, g.rejected.And(invalid))
	if slices.ContainsFunc(g.AllListeners, (*Listener).IsAccepted) {
		accepted = trueDespite(g.Object, Accepted, invalid)
	}
	var notServed *Fault
	if !slices.ContainsFunc(g.AllListeners, (*Listener).IsServed) {
		notServed = Faultf(gatewayv1.GatewayReasonInvalid, "no listener is served")
	}
	status.Conditions = []metav1.Condition{
		accepted,
		Condition(g.Object, Programmed, notServed),
		Condition(g.Object, ResolvedRefs, g.ClientCertificateFault.And(unresolved)),
	}
	if g.Object.Spec.AllowedListeners != nil { // A CRD that lacks this field would drop the count too.
		status.AttachedListenerSets = new(int32(0))
		for _, set := range g.sets {
			if set.isAccepted() {
				*status.AttachedListenerSets++
			}
		}
	}
	return status
}
