package translate

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"
)

// findPort returns the port of svc that a backend names. A number may be declared
// for two protocols, and then the wanted one is taken.
func findPort(svc *corev1.Service, b backend, protocol corev1.Protocol) (corev1.ServicePort, error) {
	if svc.Spec.Type == corev1.ServiceTypeExternalName {
		if b.portName != "" {
			return corev1.ServicePort{}, fmt.Errorf("%s is of type ExternalName, so its port must be given as a number, not as %q", b.id(), b.portName)
		}
		return corev1.ServicePort{Port: b.port}, nil
	}
	named := func(port corev1.ServicePort) bool {
		if b.portName != "" {
			return port.Name == b.portName || port.TargetPort.StrVal == b.portName
		}
		return port.Port == b.port
	}
	i := slices.IndexFunc(svc.Spec.Ports, func(port corev1.ServicePort) bool { return named(port) && port.Protocol == protocol })
	if i < 0 {
		i = slices.IndexFunc(svc.Spec.Ports, named)
	}
	if i < 0 {
		return corev1.ServicePort{}, fmt.Errorf("%s has no port %s", b.id(), b.portText())
	}
	return svc.Spec.Ports[i], nil
}

// targets returns where the traffic for a port of a Service goes, sorted. Only a draining target has a weight.
func (t *translator) targets(svc *corev1.Service, port corev1.ServicePort, serviceUpstream bool) []kong.Target {
	switch {
	case serviceUpstream:
		host := svc.Name + "." + svc.Namespace + ".svc"
		if t.Options.ClusterDomain != "" {
			host += "." + t.Options.ClusterDomain
		}
		return []kong.Target{{Target: new(hostPort(host, port.Port))}}
	case svc.Spec.Type == corev1.ServiceTypeExternalName:
		return []kong.Target{{Target: new(hostPort(svc.Spec.ExternalName, port.Port))}}
	}

	active := map[string]bool{} // An address that is there but false is draining.
	for _, slice := range t.Snapshot.EndpointSlices(svc.Namespace, svc.Name) {
		i := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool {
			return p.Port != nil && ptr.Deref(p.Name, "") == port.Name
		})
		if i < 0 {
			continue
		}
		for _, endpoint := range slice.Endpoints {
			draining := t.Options.DrainSupport && ptr.Deref(endpoint.Conditions.Terminating, false)
			if len(endpoint.Addresses) > 0 && (draining || ptr.Deref(endpoint.Conditions.Ready, true)) {
				address := hostPort(endpoint.Addresses[0], *slice.Ports[i].Port)
				active[address] = active[address] || !draining
			}
		}
	}
	targets := make([]kong.Target, len(active))
	for i, address := range slices.Sorted(maps.Keys(active)) {
		if targets[i].Target = &address; !active[address] {
			targets[i].Weight = new(0)
		}
	}
	return targets
}

func hostPort(host string, port int32) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }
