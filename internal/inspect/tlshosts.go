package inspect

import (
	"strings"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// certificatesByName has the certificate chain of each server name.
type certificatesByName map[string]string

func (s *Inspection) certificates() certificatesByName {
	byName := certificatesByName{}
	for _, host := range s.Model.Hosts {
		byName[host.Name] = host.Certificate.Pair.Chain
	}
	return byName
}

// chosenFor returns the certificate that Kong presents for a host, or "" for its default one.
func (c certificatesByName) chosenFor(host string) string {
	_, parent, _ := strings.Cut(host, ".")
	for _, name := range []string{host, "*." + parent, "*"} {
		if certificate, ok := c[name]; ok {
			return certificate
		}
	}
	return ""
}

// hostsOverTLS returns the hosts on which Kong ends TLS for each Ingress or route. The empty host stands for any.
func (s *Inspection) hostsOverTLS() map[object.ID][]string {
	hosts := map[object.ID][]string{}
	for _, obj := range s.translation.Graph.OfKinds(object.Ingress, object.TCPIngress) {
		id := object.IDOf(obj)
		switch obj := obj.(type) {
		case *netv1.Ingress:
			for _, rule := range obj.Spec.Rules {
				hosts[id] = append(hosts[id], rule.Host)
			}
			if obj.Spec.DefaultBackend != nil {
				hosts[id] = append(hosts[id], "")
			}
		case *kongv1beta1.TCPIngress:
			for _, rule := range obj.Spec.Rules {
				if rule.Host != "" {
					hosts[id] = append(hosts[id], rule.Host)
				}
			}
		}
	}
	for _, route := range s.attachments() {
		for _, site := range route.Sites() {
			if _, served := s.listenerState(site.Listener); served && gatewayapi.Terminates(site.Listener.Spec) {
				hosts[route.ID] = append(hosts[route.ID], site.Host)
			}
		}
	}
	return hosts
}
