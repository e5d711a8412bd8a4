package model

import (
	"fmt"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
)

// slot is a place for one plugin on a route, backend or consumer. Kong has one for each type and consumer.
type slot struct {
	// consumer is nil for the slot that applies to everyone.
	consumer   *Consumer
	pluginType string
}

// slots are the plugins of one route, backend or consumer.
type slots struct {
	order  []slot
	filled map[slot]*Plugin
}

// place fills a slot. If it is taken the two plugins are merged, or else the second is refused.
func (s *slots) place(at slot, p *Plugin) error {
	first, taken := s.filled[at]
	switch {
	case !taken || first.Disabled:
		s.set(at, p)
	case p.Disabled || p == first:
	default:
		merged, ok := merge(first, p)
		if !ok {
			return fmt.Errorf("%s and %s are both of type %s and cannot be merged, and Kong runs only one", first, p, p.Type)
		}
		s.set(at, merged)
	}
	return nil
}

// inherit puts p, unless it is nil, into a slot that has no enabled plugin.
func (s *slots) inherit(at slot, p *Plugin) {
	if p != nil && !s.filled[at].runsAs(at.pluginType) {
		s.set(at, p)
	}
}

func (s *slots) set(at slot, p *Plugin) {
	if s.filled == nil {
		s.filled = map[slot]*Plugin{}
	}
	if s.filled[at] == nil {
		s.order = append(s.order, at)
	}
	s.filled[at] = p
}

// mayBeMerged reports whether one instance of that type of plugin can hold the configs of several objects.
func mayBeMerged(pluginType string) bool {
	return pluginType == RequestTransformer || pluginType == ResponseTransformer
}

// merge joins two transformers into one that has the identity of the first.
func merge(first, second *Plugin) (*Plugin, bool) {
	if !mayBeMerged(first.Type) {
		return nil, false
	}
	config, ok := pluginconfig.Merge(first.Config, second.Config)
	merged := *first
	merged.Config, merged.Merged, merged.FromSecret = config, true, first.FromSecret || second.FromSecret
	merged.ConfigBytes += second.ConfigBytes
	return &merged, ok
}
