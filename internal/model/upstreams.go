package model

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/refgate/refgate/internal/object"
)

// manyRepeatedTargets is where sharing an upstream begins. Up to there each backend keeps its own, under the name that KIC gives it.
const manyRepeatedTargets = 500

// shareUpstreams lets backends that would repeat many targets use the upstream of the first of them.
func shareUpstreams(backends []*Backend) {
	byTargets := map[*Target][]*Backend{}
	for _, b := range backends {
		// With passive health checks, what fails on one route would take a target from the others.
		if checks := b.Balancing.Healthchecks; len(b.Targets) > 1 && (checks == nil || checks.Passive == nil) {
			byTargets[&b.Targets[0]] = append(byTargets[&b.Targets[0]], b)
		}
	}
	for _, group := range byTargets {
		first := group[0]
		alike := slices.DeleteFunc(group[1:], func(b *Backend) bool { return !hasUpstreamLike(b, first) })
		if len(alike)*len(first.Targets) < manyRepeatedTargets {
			continue
		}
		for _, b := range alike {
			b.UpstreamName, b.SharesUpstream = first.UpstreamName, true
		}
	}
}

func hasUpstreamLike(b, other *Backend) bool {
	return IsStreamProtocol(b.Protocol) == IsStreamProtocol(other.Protocol) && slices.Equal(b.Tags, other.Tags) &&
		reflect.DeepEqual(b.Balancing, other.Balancing)
}

// Origin is a port of a Service whose endpoints are targets of a backend.
type Origin struct {
	Service  object.ID
	PortName string
	Port     int32
	// Weight is the port's share of the traffic. It counts only if the backend has several origins.
	Weight int64
}

// Upstream is what it takes to find the targets of an upstream again, and to tell whether they matter to any rule.
type Upstream struct {
	Origins []Origin
	// connection is equal for upstreams that Kong connects to in the same way. It is empty if several backends share the upstream.
	connection string
}

// Upstreams returns the upstreams in the order of their backends.
func (s Served) Upstreams() []Upstream {
	shared := map[string]bool{}
	for _, b := range s.Backends {
		if b.SharesUpstream {
			shared[b.UpstreamName] = true
		}
	}
	upstreams := make([]Upstream, 0, len(s.Backends))
	for _, b := range s.Backends {
		switch {
		case b.SharesUpstream:
		case shared[b.UpstreamName]:
			upstreams = append(upstreams, Upstream{Origins: b.Origins})
		case b.Protocol == ProtocolHTTPS:
			upstreams = append(upstreams, Upstream{Origins: b.Origins, connection: b.TLS.Trust()})
		default:
			upstreams = append(upstreams, Upstream{Origins: b.Origins, connection: b.Protocol})
		}
	}
	return upstreams
}

// TargetChange is the targets of an upstream before and after a change of endpoints.
type TargetChange struct{ From, To []Target }

// ChangeOnlyTargets reports whether some changes, by the index of their upstream, leave the rest of a model as it is.
//
// Three rules look at targets. [shareUpstreams] acts on many that are repeated. [separatePools]
// and [adviseOfMixedProtocols] act on an address that Kong connects to in more than one way.
func ChangeOnlyTargets(upstreams []Upstream, changes map[int]TargetChange, unchanged func(index int) []Target) bool {
	connections := map[string]string{}
	total, largest := 0, 0
	for i, change := range changes {
		total, largest = total+len(change.To), max(largest, len(change.To))
		own := upstreams[i].connection
		if own == "" {
			return false
		}
		for _, target := range slices.Concat(change.From, change.To) {
			if cmp.Or(connections[target.Address], own) != own {
				return false
			}
			connections[target.Address] = own
		}
	}
	if total-largest >= manyRepeatedTargets {
		return false
	}
	for i, upstream := range upstreams {
		if _, isChanged := changes[i]; isChanged {
			continue
		}
		for _, target := range unchanged(i) {
			if connection, isConcerned := connections[target.Address]; isConcerned && connection != upstream.connection {
				return false
			}
		}
	}
	return true
}
