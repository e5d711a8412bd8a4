package model

import (
	"cmp"
	"errors"
)

// The protocols of Kong's routes and services.
const (
	ProtocolHTTP        = "http"
	ProtocolHTTPS       = "https"
	ProtocolGRPC        = "grpc"
	ProtocolGRPCS       = "grpcs"
	ProtocolTCP         = "tcp"
	ProtocolTLS         = "tls"
	ProtocolPassthrough = "tls_passthrough"
	ProtocolUDP         = "udp"
)

// IsStreamProtocol reports whether a protocol carries connections or datagrams, not requests.
func IsStreamProtocol(protocol string) bool {
	return protocol == ProtocolTCP || protocol == ProtocolTLS || protocol == ProtocolPassthrough || protocol == ProtocolUDP
}

// UsesTLS reports whether Kong speaks TLS to a backend with that protocol.
func UsesTLS(protocol string) bool {
	return protocol == ProtocolHTTPS || protocol == ProtocolGRPCS || protocol == ProtocolTLS
}

// Backend is where routes send their traffic. In Kong it is a service and its upstream.
type Backend struct {
	Name, UpstreamName string
	// SharesUpstream means that UpstreamName is that of an earlier backend, whose upstream is like this one's.
	SharesUpstream bool
	Tags           Tags
	// Service is the Kubernetes Service whose annotations apply. It is nil if that does not exist.
	Service  *Owner
	Protocol string
	Port     int
	Path     string
	// The timeouts are in milliseconds. Nil, here and for Retries, stands for KIC's default.
	ConnectTimeout, ReadTimeout, WriteTimeout, Retries *int

	TLS       BackendTLS
	Balancing Balancing
	// Targets is the very same list for backends that lead to the same ports, so it must not be changed.
	Targets []Target
	Origins []Origin
	Plugins []PluginRef

	// Missing says why there can be no targets. The routes stay, and Kong answers 503.
	Missing error
	// Closed says why the routes to the backend are closed, if they are. Their owners get it as a finding.
	Closed error
}

// Close closes every route to the backend. The first reason is kept, and a nil one closes nothing.
func (b *Backend) Close(reason error) { b.Closed = cmp.Or(b.Closed, reason) }

func (b *Backend) needsBinding() bool {
	return len(b.Plugins) > 0 && !errors.Is(b.Closed, ErrOverBudget)
}

// BackendTLS is how Kong and a backend authenticate each other.
type BackendTLS struct {
	// Verify and Depth are nil to leave them to Kong's own settings.
	Verify            *bool
	Depth             *int
	CAs               []*CA
	ClientCertificate *Certificate
	// NeedsPlaceholder means that Kong is to present a placeholder for want of a client certificate. [Rules.Serve] sets it.
	NeedsPlaceholder bool
}

// Target is an endpoint of a backend.
type Target struct {
	// Address is a host and port.
	Address string
	// Weight is nil for an equal share.
	Weight *int
}

// BackendNames has the backends by their names, which all sources share.
type BackendNames map[string]*Backend

// NamesOf returns the names that the backends have taken.
func NamesOf(backends []*Backend) BackendNames {
	names := make(BackendNames, len(backends))
	for _, b := range backends {
		names[b.Name] = b
	}
	return names
}

// Free returns the wanted name, with a number added if it is taken.
func (n BackendNames) Free(wanted string) string { return freeName(wanted, "-", n) }

// Balancing is how Kong spreads traffic over targets. Its fields are those of Kong's upstream, and nil if unset.
type Balancing struct {
	Algorithm                  *string
	Slots                      *int
	HostHeader                 *string
	Hash, HashFallback         Hash
	HashCookie, HashCookiePath *string
	Healthchecks               *Healthchecks
}

// Hash is the part of a request by which a target is chosen.
type Hash struct {
	On, Header, QueryArg, URICapture *string
}

// Healthchecks say how Kong finds out which targets are fit for traffic.
type Healthchecks struct {
	Active    *ActiveHealthcheck
	Passive   *PassiveHealthcheck
	Threshold *float64
}

// ActiveHealthcheck probes the targets.
type ActiveHealthcheck struct {
	Type                   *string
	Concurrency, Timeout   *int
	HTTPPath, HTTPSSNI     *string
	HTTPSVerifyCertificate *bool
	Headers                map[string][]string
	Healthy                *Healthy
	Unhealthy              *Unhealthy
}

// PassiveHealthcheck judges the targets by the traffic that they serve.
type PassiveHealthcheck struct {
	Type      *string
	Healthy   *Healthy
	Unhealthy *Unhealthy
}

// Healthy says when a target counts as healthy.
type Healthy struct {
	HTTPStatuses        []int
	Interval, Successes *int
}

// Unhealthy says when a target counts as unhealthy.
type Unhealthy struct {
	HTTPStatuses                                  []int
	Interval, HTTPFailures, TCPFailures, Timeouts *int
}
