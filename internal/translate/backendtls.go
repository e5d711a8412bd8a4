package translate

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// secureService sets up the TLS that a Service asks for. After an error the
// service must be closed: it would be reached in the clear, or unverified.
func (t *translator) secureService(s *service, svc *corev1.Service, settings annotations.Service) error {
	// Everything is read first, so that the earliest error hides no other from Kong.
	var first error
	fail := func(key string, err error) {
		if first == nil && err != nil {
			first = fmt.Errorf("annotation %s: %w", key, err)
		}
	}
	if settings.ClientCert != "" {
		var err error
		s.clientCert, err = t.certificate(svc, references.Secret(svc.Namespace, settings.ClientCert))
		fail(annotations.ClientCert, err)
	}
	var cas []string
	trust := func(key string, names []string, refTo func(namespace, name string) reftrack.Ref) {
		for _, name := range names {
			ids, err := t.referencedCAs(svc, refTo(svc.Namespace, name))
			cas = append(cas, ids...)
			fail(key, err)
		}
	}
	trust(annotations.CASecrets, settings.CASecrets, references.Secret)
	trust(annotations.CAConfigMaps, settings.CAConfigMaps, references.ConfigMap)

	verify := settings.TLSVerify != nil && *settings.TLSVerify
	switch protocol := *s.entity.Protocol; {
	case first != nil:
		return first
	case len(cas) > 0 && settings.TLSVerify == nil:
		return fmt.Errorf(`its CA certificates would not be used: set the annotation %s to "true"`, annotations.TLSVerify)
	case protocol != "https" && protocol != "tls":
		if verify || s.clientCert != nil {
			return fmt.Errorf("verification and client certificates need the annotation %s to be https or tls, and the protocol is %s", annotations.Protocol, protocol)
		}
		return nil
	case len(cas) > 0 && !verify:
		t.advise(svc, "its CA certificates are not used, since the annotation %s is false", annotations.TLSVerify)
		cas = nil
	}
	s.entity.TLSVerify, s.entity.TLSVerifyDepth, s.entity.CACertificates = settings.TLSVerify, settings.TLSVerifyDepth, pointers(cas)
	return nil
}
