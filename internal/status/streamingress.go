package status

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

func tcpIngressStatus(v *view, obj object.Object) object.Object {
	ing, _ := obj.(*kongv1beta1.TCPIngress)
	updated := *ing
	if !v.addressesKnown || v.applied(ing) == nil || !publish(&updated.Status, v.addresses) {
		return nil
	}
	return &updated
}

func udpIngressStatus(v *view, obj object.Object) object.Object {
	ing, _ := obj.(*kongv1beta1.UDPIngress)
	updated := *ing
	if !v.udpAddressesKnown || v.applied(ing) == nil || !publish(&updated.Status, v.udpAddresses) {
		return nil
	}
	return &updated
}

// publish puts the addresses in a status, and reports whether that changed it.
func publish(status *kongv1beta1.IngressStatus, addresses []address) bool {
	same := func(have corev1.LoadBalancerIngress, want address) bool {
		return have.IP == want.ip && have.Hostname == want.hostname
	}
	if slices.EqualFunc(status.LoadBalancer.Ingress, addresses, same) {
		return false
	}
	status.LoadBalancer.Ingress = nil
	for _, a := range addresses {
		status.LoadBalancer.Ingress = append(status.LoadBalancer.Ingress, corev1.LoadBalancerIngress{IP: a.ip, Hostname: a.hostname})
	}
	return true
}

// udpAddresses is where clients reach Kong's UDP ports, which often have a load balancer of their own.
func (o Options) udpAddresses() Addresses {
	if len(o.UDPAddresses.Fixed) == 0 && o.UDPAddresses.Service.Name == "" {
		return o.Addresses
	}
	return o.UDPAddresses
}
