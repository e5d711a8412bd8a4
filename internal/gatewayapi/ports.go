package gatewayapi

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// Ports maps the ports of listeners to Kong's.
type Ports struct {
	// Kong is what Kong listens on. With none, that is not known, and any port is taken on trust.
	Kong []kongconfig.Listener
	// Front is the Services in front of Kong. With none, a listener's port is Kong's own.
	Front []Front
}

// Front is a Service in front of Kong.
type Front struct {
	Service *corev1.Service
	// Slices give the numbers of named target ports.
	Slices []*discoveryv1.EndpointSlice
}

func (p Ports) find(l *gatewayv1.Listener) ([]int, *Fault) {
	want, setting := kongListener(l.Protocol)
	var fault *Fault
	if want.Port, fault = p.behind(l); fault != nil {
		return nil, fault
	}
	if len(p.Kong) > 0 && !slices.Contains(p.Kong, want) {
		return nil, Faultf(gatewayv1.ListenerReasonPortUnavailable, "Kong does not listen for %s on port %d: that takes an entry in its %s", l.Protocol, want.Port, setting)
	}
	// With port_maps, which Kong does not report, its router sees the outer port in place of its own.
	outer := int(l.Port)
	if outer == want.Port || slices.ContainsFunc(p.Kong, func(k kongconfig.Listener) bool { return k.Port == outer && k.UDP == want.UDP }) {
		return []int{want.Port}, nil
	}
	return []int{want.Port, outer}, nil
}

// kongListener returns the sort of port that a protocol needs, and the setting that opens one.
func kongListener(protocol gatewayv1.ProtocolType) (kongconfig.Listener, string) {
	switch protocol {
	case gatewayv1.HTTPProtocolType:
		return kongconfig.Listener{}, "proxy_listen without ssl"
	case gatewayv1.HTTPSProtocolType:
		return kongconfig.Listener{TLS: true}, "proxy_listen with ssl"
	case gatewayv1.TLSProtocolType:
		return kongconfig.Listener{Stream: true, TLS: true}, "stream_listen with ssl"
	case gatewayv1.UDPProtocolType:
		return kongconfig.Listener{Stream: true, UDP: true}, "stream_listen with udp"
	default:
		return kongconfig.Listener{Stream: true}, "stream_listen without ssl or udp"
	}
}

// behind returns the port of Kong's that a listener's traffic comes to.
func (p Ports) behind(l *gatewayv1.Listener) (int, *Fault) {
	protocol := corev1.ProtocolTCP
	if l.Protocol == gatewayv1.UDPProtocolType {
		protocol = corev1.ProtocolUDP
	}
	var fault *Fault
	for _, front := range p.Front {
		for _, port := range front.Service.Spec.Ports {
			if port.Port == l.Port && cmp.Or(port.Protocol, corev1.ProtocolTCP) == protocol {
				return front.targetOf(port)
			}
		}
		fault = fault.And(Faultf(gatewayv1.ListenerReasonPortUnavailable, "%s, in front of Kong, has no %s port %d", object.IDOf(front.Service), protocol, l.Port))
	}
	return int(l.Port), fault
}

func (f Front) targetOf(port corev1.ServicePort) (int, *Fault) {
	if port.TargetPort.StrVal == "" {
		return int(cmp.Or(port.TargetPort.IntVal, port.Port)), nil
	}
	for _, slice := range f.Slices {
		for _, resolved := range slice.Ports {
			if value(resolved.Name) == port.Name && resolved.Port != nil {
				return int(*resolved.Port), nil
			}
		}
	}
	return 0, Faultf(gatewayv1.ListenerReasonPortUnavailable, "no Pod behind %s has a port named %s", object.IDOf(f.Service), port.TargetPort.StrVal)
}
