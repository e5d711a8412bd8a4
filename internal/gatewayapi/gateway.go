package gatewayapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// Gateway is a Gateway and what has been found out about it.
type Gateway struct {
	Object    *gatewayv1.Gateway
	Listeners []*Listener
	// ClientCertificateFault is for whoever reads that certificate to set.
	ClientCertificateFault *Fault

	rejected *Fault
}

// NewGateway checks a Gateway and its listeners. class is nil if it has just been deleted.
func NewGateway(obj *gatewayv1.Gateway, class *gatewayv1.GatewayClass, ports Ports) *Gateway {
	g := &Gateway{Object: obj}
	switch {
	case value(obj.Spec.Infrastructure).ParametersRef != nil:
		g.rejected = Faultf(gatewayv1.GatewayReasonInvalidParameters, "spec.infrastructure.parametersRef is not supported: there is no kind of parameters")
	case class != nil && ClassFault(class) != nil:
		g.rejected = Faultf(gatewayv1.GatewayReasonInvalidParameters, "GatewayClass %s is not accepted: %s", class.Name, ClassFault(class).Cause)
	}
	for i := range obj.Spec.Listeners {
		g.Listeners = append(g.Listeners, newListener(g, &obj.Spec.Listeners[i], ports))
	}
	return g
}

// ClassFault says why a class of ours is not accepted, if it is not.
func ClassFault(class *gatewayv1.GatewayClass) *Fault {
	if class.Spec.ParametersRef != nil {
		return Faultf(gatewayv1.GatewayClassReasonInvalidParameters, "spec.parametersRef is not supported: there is no kind of parameters")
	}
	return nil
}

// Faults returns all that is wrong with the Gateway and its listeners.
func (g *Gateway) Faults() []*Fault {
	faults := []*Fault{g.rejected, g.ClientCertificateFault}
	for _, l := range g.Listeners {
		faults = append(faults, l.named(l.rejected), l.named(l.certificateFault), l.named(l.kindsFault), l.named(l.Caveat))
	}
	return slices.DeleteFunc(faults, func(f *Fault) bool { return f == nil })
}

// Status returns the Gateway's status, less its addresses.
func (g *Gateway) Status() gatewayv1.GatewayStatus {
	var status gatewayv1.GatewayStatus
	var invalid, unresolved *Fault
	for _, l := range g.Listeners {
		status.Listeners = append(status.Listeners, l.status())
		if l.rejected != nil {
			invalid = invalid.And(Faultf(gatewayv1.GatewayReasonListenersNotValid, "%s", l.named(l.rejected).Cause))
		}
		if fault := l.unresolved(); fault != nil {
			unresolved = unresolved.And(Faultf("ListenersNotResolved", "%s", l.named(fault).Cause))
		}
	}
	accepted := Condition(g.Object, Accepted, g.rejected.And(invalid))
	if slices.ContainsFunc(g.Listeners, (*Listener).IsAccepted) {
		accepted = despite(g.Object, Accepted, invalid)
	}
	var idle *Fault
	if !slices.ContainsFunc(g.Listeners, (*Listener).IsServed) {
		idle = Faultf(gatewayv1.GatewayReasonInvalid, "no listener is served")
	}
	status.Conditions = []metav1.Condition{
		accepted,
		Condition(g.Object, Programmed, idle),
		Condition(g.Object, ResolvedRefs, g.ClientCertificateFault.And(unresolved)),
	}
	return status
}
