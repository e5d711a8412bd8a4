// Package noeffect finds what an author wrote in one object that has no effect. Its findings
// are all advice: they close nothing and change no config. All sources use it.
package noeffect

import (
	netv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// Note adds the findings that follow from one object alone.
func Note(notes *source.Notes, obj object.Object) {
	for _, message := range annotations.Misplaced(obj) {
		notes.Advisef("%s", message)
	}
	switch obj := obj.(type) {
	case *netv1.Ingress:
		noteNginx(notes, obj)
		for i, tls := range obj.Spec.TLS {
			noteTLSEntry(notes, i, tls.SecretName, tls.Hosts)
		}
	case *kongv1beta1.TCPIngress:
		for i, tls := range obj.Spec.TLS {
			noteTLSEntry(notes, i, tls.SecretName, tls.Hosts)
		}
	case *gatewayv1.Gateway:
		noteGateway(notes, &obj.Spec)
	case *gatewayv1.ListenerSet:
		noteListeners(notes, gatewayapi.SpecsOf(obj))
	case *gatewayv1.BackendTLSPolicy:
		notePolicy(notes, &obj.Spec)
	case *gatewayv1.HTTPRoute:
		noteHTTPPaths(notes, obj)
	}
	if route, _ := gatewayapi.Common(obj); route != nil {
		noteRoute(notes, route)
	}
}

// Messages returns the text of the findings that [Note] adds.
func Messages(obj object.Object) []string {
	var notes source.Notes
	Note(&notes, obj)
	return notes.Messages()
}

// noteTLSEntry passes over an entry without a Secret. Charts write those for hosts that a wildcard or the default certificate covers.
func noteTLSEntry(notes *source.Notes, index int, secretName string, hosts []string) {
	if secretName != "" && len(hosts) == 0 {
		notes.Advisef("spec.tls[%d] has no effect without hosts: list the hosts that are to get its certificate", index)
	}
}
