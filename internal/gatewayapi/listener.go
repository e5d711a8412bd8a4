package gatewayapi

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// routeKindsOf lists the kinds of route that each protocol carries.
var routeKindsOf = map[gatewayv1.ProtocolType][]object.Kind{
	gatewayv1.HTTPProtocolType:  {object.HTTPRoute, object.GRPCRoute},
	gatewayv1.HTTPSProtocolType: {object.HTTPRoute, object.GRPCRoute},
	gatewayv1.TLSProtocolType:   {object.TLSRoute},
	gatewayv1.TCPProtocolType:   {object.TCPRoute},
	gatewayv1.UDPProtocolType:   {object.UDPRoute},
}

// Listener is a listener and what has been found out about it.
type Listener struct {
	Spec    *gatewayv1.Listener
	Gateway *Gateway
	// Host is empty for a listener that takes any.
	Host string
	// Ports are the numbers by which Kong's router may know the listener, Kong's own first.
	Ports []int
	// Caveat is something that is wrong and does not keep the listener from being served.
	Caveat *Fault

	kinds                                  []object.Kind
	rejected, kindsFault, certificateFault *Fault
	attached                               int32
}

func newListener(g *Gateway, spec *gatewayv1.Listener, ports Ports) *Listener {
	l := &Listener{Spec: spec, Gateway: g, Host: string(value(spec.Hostname))}
	carried, known := routeKindsOf[spec.Protocol]
	l.findKinds(carried)
	switch rival := l.rival(); {
	case !known:
		l.rejected = Faultf(gatewayv1.ListenerReasonUnsupportedProtocol, "the protocol %s is not one of HTTP, HTTPS, TLS, TCP and UDP", spec.Protocol)
	case rival != nil:
		l.rejected = Faultf(gatewayv1.ListenerReasonProtocolConflict, "listener %s has port %d too, for %s", rival.Name, spec.Port, rival.Protocol)
	case l.validatesClients():
		l.rejected = Faultf("UnsupportedValue", "spec.tls.frontend asks for client certificates, which no bundled plugin can validate")
	default:
		l.Ports, l.rejected = ports.find(spec)
	}
	if Terminates(spec) && len(Certificates(spec)) == 0 {
		l.LacksCertificate(Faultf(gatewayv1.ListenerReasonInvalidCertificateRef, "tls.certificateRefs is empty"))
	}
	return l
}

func (l *Listener) findKinds(carried []object.Kind) {
	wanted := value(l.Spec.AllowedRoutes).Kinds
	if len(wanted) == 0 {
		l.kinds = carried
	}
	for _, k := range wanted {
		kind := object.Kind(k.Kind)
		if !slices.Contains(carried, kind) || k.Group != nil && *k.Group != gatewayv1.GroupName {
			l.kindsFault = l.kindsFault.And(Faultf(gatewayv1.ListenerReasonInvalidRouteKinds, "the kind %s is not supported with the protocol %s", k.Kind, l.Spec.Protocol))
		} else if !slices.Contains(l.kinds, kind) {
			l.kinds = append(l.kinds, kind)
		}
	}
}

// rival returns a listener that cannot share its port with this one.
func (l *Listener) rival() *gatewayv1.Listener {
	family := func(p gatewayv1.ProtocolType) gatewayv1.ProtocolType {
		if p == gatewayv1.HTTPSProtocolType { // The server name can tell these two apart.
			return gatewayv1.TLSProtocolType
		}
		return p
	}
	onTCP := func(p gatewayv1.ProtocolType) bool { return routeKindsOf[p] != nil && p != gatewayv1.UDPProtocolType }
	for i := range l.Gateway.Object.Spec.Listeners {
		other := &l.Gateway.Object.Spec.Listeners[i]
		if other.Port == l.Spec.Port && onTCP(other.Protocol) && onTCP(l.Spec.Protocol) && family(other.Protocol) != family(l.Spec.Protocol) {
			return other
		}
	}
	return nil
}

func (l *Listener) validatesClients() bool {
	frontend := value(value(l.Gateway.Object.Spec.TLS).Frontend)
	config := frontend.Default
	for _, override := range frontend.PerPort {
		if override.Port == l.Spec.Port {
			config = override.TLS
		}
	}
	return l.Spec.Protocol == gatewayv1.HTTPSProtocolType && config.Validation != nil
}

// LacksCertificate records that a certificate cannot be had, so the listener is not served.
func (l *Listener) LacksCertificate(fault *Fault) {
	l.certificateFault = l.certificateFault.And(fault)
}

// IsAccepted reports whether the listener has its port and hostname, even if it cannot serve them yet.
func (l *Listener) IsAccepted() bool { return l.Gateway.rejected == nil && l.rejected == nil }

// IsServed reports whether the listener's routes go into Kong.
func (l *Listener) IsServed() bool { return l.IsAccepted() && l.certificateFault == nil }

// Narrower returns the hostnames that other listeners on the same port take away from this one.
func (l *Listener) Narrower() (hosts []string) {
	for _, other := range l.Gateway.Listeners {
		if other.IsAccepted() && other.Spec.Port == l.Spec.Port && other.Spec.Protocol == l.Spec.Protocol && other.Host != l.Host && Covers(l.Host, other.Host) {
			hosts = append(hosts, other.Host)
		}
	}
	return hosts
}

func (l *Listener) unresolved() *Fault { return l.certificateFault.And(l.kindsFault) }

// named returns a fault of the listener as its Gateway would put it.
func (l *Listener) named(fault *Fault) *Fault {
	if fault == nil {
		return nil
	}
	return Faultf(fault.Reason, "listener %s: %s", l.Spec.Name, fault.Cause)
}

func (l *Listener) status() gatewayv1.ListenerStatus {
	owner := l.Gateway.Object
	programmed := Condition(owner, Programmed, nil)
	if fault := l.Gateway.rejected.And(l.rejected).And(l.certificateFault); fault != nil {
		programmed = Condition(owner, Programmed, Faultf(gatewayv1.ListenerReasonInvalid, "%s", fault.Cause))
	} else if l.Caveat != nil {
		programmed = despite(owner, Programmed, Faultf(gatewayv1.ListenerReasonProgrammed, "%s", l.Caveat.Cause))
	}
	const conflicted = string(gatewayv1.ListenerConditionConflicted)
	conflict := Condition(owner, conflicted, Faultf(gatewayv1.ListenerReasonNoConflicts, ""))
	if l.rejected != nil && l.rejected.Reason == string(gatewayv1.ListenerReasonProtocolConflict) {
		conflict = despite(owner, conflicted, l.rejected)
	}
	return gatewayv1.ListenerStatus{
		Name:           l.Spec.Name,
		AttachedRoutes: l.attached,
		SupportedKinds: convert(l.kinds, func(kind object.Kind) gatewayv1.RouteGroupKind {
			return gatewayv1.RouteGroupKind{Group: new(gatewayv1.Group(gatewayv1.GroupName)), Kind: gatewayv1.Kind(kind)}
		}),
		Conditions: []metav1.Condition{Condition(owner, Accepted, l.rejected), programmed, Condition(owner, ResolvedRefs, l.unresolved()), conflict},
	}
}
