package model

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"k8s.io/utils/ptr"
)

// Kong keeps its connections to an HTTPS backend in a pool, which outlives a change of config. The
// pool's key is the address, the Host and the ID of the client certificate. It has neither the CAs
// nor the certificate's content, so a backend can be handed a connection that it would not have made.
// That ID is the only part of the key that we can choose without the Host changing.

// Trust is equal for backends from which Kong accepts the same certificates.
func (t BackendTLS) Trust() string {
	if !ptr.Deref(t.Verify, false) {
		return "any"
	}
	// A labelled CA keeps its ID when it is replaced, so the content has to count.
	cas := make([]string, len(t.CAs))
	for i, ca := range t.CAs {
		cas[i] = ca.PEM
	}
	slices.Sort(cas)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, ptr.Deref(t.Depth, -1), slices.Compact(cas))))
}

// separatePools finds the backends without a client certificate that could share a pool with one that trusts something else.
//
// Both get a placeholder, which Kong sends only if the backend asks. If either went without, it might be
// handed the connections that the other made before it came, or leave its own to the other when it goes.
func separatePools(served Served, globals []*Plugin, consumers []*Consumer, report *Report) {
	var anonymous []*Backend
	trust, byEndpoint := map[*Backend]string{}, map[string][]*Backend{}
	for _, b := range served.Backends {
		if b.Protocol != ProtocolHTTPS || b.TLS.ClientCertificate != nil || b.Service == nil {
			continue
		}
		anonymous = append(anonymous, b)
		trust[b] = b.TLS.Trust()
	}
	if !slices.ContainsFunc(anonymous, func(b *Backend) bool { return trust[b] != trust[anonymous[0]] }) {
		return
	}
	for _, b := range anonymous {
		for _, target := range b.Targets {
			byEndpoint[target.Address] = append(byEndpoint[target.Address], b)
		}
	}

	// This visits every route and consumer, and few configs need it.
	sent := sync.OnceValue(func() map[*Backend][]string { return hostsSent(served.Routes, maySetAnyHost(globals, consumers)) })
	for _, b := range anonymous {
		clashes := func(other *Backend) bool { return trust[other] != trust[b] && hostsOverlap(sent()[b], sent()[other]) }
		if slices.ContainsFunc(b.Targets, func(target Target) bool { return slices.ContainsFunc(byEndpoint[target.Address], clashes) }) {
			b.TLS.NeedsPlaceholder = true
			report.Advisef(*b.Service, "an endpoint of it is verified in more than one way, so Kong presents a placeholder "+
				"client certificate to keep the connections apart: if the backend refuses that, give the Service a client certificate")
		}
	}
}

// maySetAnyHost reports whether a plugin that can run on every route could choose the Host.
func maySetAnyHost(globals []*Plugin, consumers []*Consumer) bool {
	return slices.ContainsFunc(globals, (*Plugin).maySetHost) || slices.ContainsFunc(consumers, func(c *Consumer) bool {
		return slices.ContainsFunc(c.own.order, func(at slot) bool { return c.own.filled[at].maySetHost() })
	})
}

// hostsSent returns hostnames that cover every Host that each HTTPS backend may be sent. The empty one is any.
func hostsSent(routes []*Route, anyHost bool) map[*Backend][]string {
	maySetHost := func(ref PluginRef) bool { return ref.Plugin.Err == nil && ref.Plugin.maySetHost() }
	sent := map[*Backend][]string{}
	for _, route := range routes {
		b := route.Backend
		if b == nil || route.Closed || b.Protocol != ProtocolHTTPS {
			continue
		}
		hosts := route.Hosts
		if route.Handling.PreserveHost == No && !route.SetsHost {
			hosts = []string{ptr.Deref(b.Balancing.HostHeader, "")}
		}
		if anyHost || len(hosts) == 0 || slices.ContainsFunc(route.Plugins, maySetHost) || slices.ContainsFunc(b.Plugins, maySetHost) {
			hosts = []string{""}
		}
		for _, host := range hosts {
			sent[b] = append(sent[b], AsHostname(host))
		}
	}
	return sent
}

func hostsOverlap(some, others []string) bool {
	return slices.ContainsFunc(some, func(a string) bool {
		return slices.ContainsFunc(others, func(b string) bool { return Covers(a, b) || Covers(b, a) })
	})
}
