package references

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// SameButForCertificates reports whether two versions of an object differ at most in which Secrets and ConfigMaps
// they name for key pairs and CAs. It is false for a kind that names none, such as a plugin or a consumer.
func SameButForCertificates(a, b object.Object) bool {
	specA, specB := specWithoutCertificates(a), specWithoutCertificates(b)
	return specA != nil && a.GetUID() == b.GetUID() && equality.Semantic.DeepEqual(specA, specB) &&
		maps.Equal(a.GetLabels(), b.GetLabels()) && maps.Equal(annotationsWithoutCertificates(a), annotationsWithoutCertificates(b))
}

// specWithoutCertificates returns a copy of an object's spec in which those references are blank, or nil for another kind.
func specWithoutCertificates(obj object.Object) any {
	switch obj := obj.(type) {
	case *corev1.Service:
		return obj.Spec.DeepCopy()
	case *netv1.Ingress:
		spec := obj.Spec.DeepCopy()
		for i := range spec.TLS {
			spec.TLS[i].SecretName = ""
		}
		return spec
	case *kongv1beta1.TCPIngress:
		spec := obj.Spec.DeepCopy()
		for i := range spec.TLS {
			spec.TLS[i].SecretName = ""
		}
		return spec
	case *gatewayv1.Gateway:
		gateway := obj.DeepCopy()
		for _, listener := range gateway.Spec.Listeners {
			blankCertificates(listener.TLS)
		}
		if ref := gatewayapi.ClientCertificate(gateway); ref != nil {
			*ref = gatewayv1.SecretObjectReference{}
		}
		return &gateway.Spec
	case *gatewayv1.ListenerSet:
		spec := obj.Spec.DeepCopy()
		for _, listener := range spec.Listeners {
			blankCertificates(listener.TLS)
		}
		return spec
	case *gatewayv1.BackendTLSPolicy:
		spec := obj.Spec.DeepCopy()
		clear(spec.Validation.CACertificateRefs)
		return spec
	default:
		return nil
	}
}

func blankCertificates(tls *gatewayv1.ListenerTLSConfig) {
	if tls != nil {
		clear(tls.CertificateRefs)
	}
}

// annotationsWithoutCertificates keeps the keys, since asking for a client certificate or a CA is more than naming another.
func annotationsWithoutCertificates(obj object.Object) map[string]string {
	blanked := maps.Clone(obj.GetAnnotations())
	for _, key := range []string{annotations.ClientCert, annotations.CASecrets, annotations.CAConfigMaps} {
		if _, isSet := blanked[key]; isSet {
			blanked[key] = ""
		}
	}
	return blanked
}
