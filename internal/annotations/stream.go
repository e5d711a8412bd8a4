package annotations

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Override is the annotation with which a Service names a KongIngress.
const Override = Prefix + "override"

// KongIngressName returns the KongIngress that a Service names, or "".
func KongIngressName(svc metav1.Object) string {
	return strings.TrimSpace(svc.GetAnnotations()[Override])
}

// Stream is what the annotations of a route for TCP, TLS or UDP ask for. A zero field is unset.
type Stream struct {
	// Protocols is sorted, and is a combination that Kong accepts.
	Protocols []string
	SNIs      []string
	// PreserveHost passes the client's server name on to a TLS backend.
	PreserveHost *bool
}

// ParseStream reads the annotations of a stream route that may have the given protocols.
func ParseStream(values map[string]string, protocols []string) (Stream, []Problem) {
	p := parser{values: values}
	allowed := func(protocol string) bool { return slices.Contains(protocols, protocol) }
	s := Stream{
		Protocols:    allOrNone(p.list(Protocols, strings.ToLower, allowed, "one of "+strings.Join(protocols, ", "))),
		SNIs:         allOrNone(p.list(SNIs, strings.ToLower, IsServerName, "a DNS name without a wildcard")),
		PreserveHost: p.boolean(PreserveHost),
	}
	slices.Sort(s.Protocols)
	if len(s.Protocols) > 1 && slices.Contains(s.Protocols, "tls_passthrough") {
		p.reject(Protocols, "cannot have tls_passthrough beside another protocol")
		s.Protocols = nil
	}
	if s.SNIs != nil && !allowed("tls") {
		p.reject(SNIs, "cannot apply to a route without TLS")
		s.SNIs = nil
	}
	return s, p.problems
}
