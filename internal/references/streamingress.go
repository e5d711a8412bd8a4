package references

import (
	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// TCPIngress returns the TLS Secrets, backends and plugins of a TCPIngress.
func TCPIngress(ing *kongv1beta1.TCPIngress) Set {
	set := Set{Plugins: annotations.Plugins(ing)}
	for i, tls := range ing.Spec.TLS {
		if tls.SecretName != "" && len(tls.Hosts) > 0 {
			set.hold(Secret(ing.Namespace, tls.SecretName), "spec.tls[%d].secretName", i)
		}
	}
	for _, rule := range ing.Spec.Rules {
		set.use(object.Service, ing.Namespace, rule.Backend.ServiceName)
	}
	return set
}

// UDPIngress returns the backends and plugins of a UDPIngress.
func UDPIngress(ing *kongv1beta1.UDPIngress) Set {
	set := Set{Plugins: annotations.Plugins(ing)}
	for _, rule := range ing.Spec.Rules {
		set.use(object.Service, ing.Namespace, rule.Backend.ServiceName)
	}
	return set
}
