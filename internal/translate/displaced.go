package translate

import "slices"

// adviseOfDisplacement tells a route when a consumer's own transformer would run in place of one that
// its spec calls for. Merging the two would take an instance for each route and consumer, and would
// let a consumer whose config clashes close the routes of other namespaces.
func (t *translator) adviseOfDisplacement(r *route, in, onService instances) {
	for _, spec := range r.generated {
		unmerged := func(c *consumer) bool { return in.filled[slot{c, spec.name}] == nil }
		if slices.ContainsFunc(t.transforming[spec.name], unmerged) && t.authenticates(in, onService) {
			t.advise(r.owner, "a KongConsumer has a %s of its own, which for its requests runs in place of the one that this route's spec needs", spec.name)
		}
	}
}

// transformingConsumers returns the consumers that have a transformer of their own, by its type.
func (t *translator) transformingConsumers() map[string][]*consumer {
	byType := map[string][]*consumer{}
	for _, c := range t.consumers {
		for _, at := range c.own.order {
			if mayBeMerged(at.name) && !c.own.filled[at].disabled {
				byType[at.name] = append(byType[at.name], c)
			}
		}
	}
	return byType
}

// authenticates reports whether a route's requests can have a consumer.
func (t *translator) authenticates(onRoute, onService instances) bool {
	return slices.ContainsFunc(t.globals, (*plugin).authenticates) || slices.ContainsFunc(authenticators, func(name string) bool {
		return onRoute.filled[slot{name: name}].authenticates() || onService.filled[slot{name: name}].authenticates()
	})
}

// authenticates reports whether p, which may be nil, looks up a consumer.
func (p *plugin) authenticates() bool {
	return p != nil && p.err == nil && !p.disabled && slices.Contains(authenticators, p.name)
}
