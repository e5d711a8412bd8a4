package status

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/object"
)

// Addresses says where clients reach Kong.
type Addresses struct {
	// Fixed are IP addresses or host names. If there are any, Service is not used for addresses.
	Fixed []string
	// Service is the one in front of Kong's proxy ports.
	Service object.ID
}

// address has one of its fields set.
type address struct{ ip, hostname string }

func (a Addresses) resolve(services *services) (addresses []address, known bool) {
	for _, fixed := range a.Fixed {
		if _, err := netip.ParseAddr(fixed); err == nil {
			addresses = append(addresses, address{ip: fixed})
		} else {
			addresses = append(addresses, address{hostname: fixed})
		}
	}
	svc, _ := services.get(a.Service)
	switch {
	case len(addresses) > 0:
	case svc == nil:
		return nil, false
	case svc.Spec.Type == corev1.ServiceTypeLoadBalancer:
		for _, lb := range svc.Status.LoadBalancer.Ingress {
			if lb.IP != "" {
				addresses = append(addresses, address{ip: lb.IP})
			}
			if lb.Hostname != "" {
				addresses = append(addresses, address{hostname: lb.Hostname})
			}
		}
	default:
		for _, ip := range svc.Spec.ClusterIPs {
			if ip != corev1.ClusterIPNone {
				addresses = append(addresses, address{ip: ip})
			}
		}
	}
	return addresses, true
}
