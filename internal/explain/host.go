package explain

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/model"
)

// setHost sets the Host that the backend gets unless a plugin replaces it.
func (t trip) setHost(b *Backend) {
	route := t.winner.Route
	if route.Handling.PreserveHost != model.No {
		b.Host, b.HostReason = t.request.authority, "the client's is preserved"
		return
	}
	header := ptr.Deref(route.Backend.Balancing.HostHeader, "")
	switch {
	case header == "":
		b.HostReason = "the route does not preserve the client's, so it is the endpoint's address"
	case route.SetsHost:
		b.HostReason = "it is the hostname of a BackendTLSPolicy"
	default:
		b.HostReason = "the route does not preserve the client's, so it is the Service's konghq.com/host-header"
	}
	defaultPort := ":80"
	if model.UsesTLS(b.Protocol) {
		defaultPort = ":443"
	}
	for i := range b.Endpoints {
		e := &b.Endpoints[i]
		colon := strings.LastIndexByte(e.Address, ':')
		e.Host = cmp.Or(header, e.Address[:colon]) + strings.TrimSuffix(e.Address[colon:], defaultPort)
	}
	if len(b.Endpoints) > 0 && !slices.ContainsFunc(b.Endpoints, func(e Endpoint) bool { return e.Host != b.Endpoints[0].Host }) {
		b.replaceHost(b.Endpoints[0].Host, b.HostReason)
	}
}

// replaceHost gives all endpoints one Host.
func (b *Backend) replaceHost(host, reason string) {
	b.Host, b.HostReason = host, reason
	for i := range b.Endpoints {
		b.Endpoints[i].Host = ""
	}
}
