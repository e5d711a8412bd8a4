package model

import (
	"reflect"
	"slices"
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
