package routeorder

import "slices"

// reduce takes parts away from a set for as long as it still fails.
func reduce(s set, fails func(set) bool) set {
	for {
		options := s.smallerSets()
		i := slices.IndexFunc(options, fails)
		if i < 0 {
			return s
		}
		s = options[i]
	}
}

// smallerSets returns each set that lacks one part of this one, those that lack a whole route first.
func (s set) smallerSets() []set {
	var smaller []set
	for i := range s {
		smaller = append(smaller, without(s, i))
	}
	for i, r := range s {
		for _, reduced := range r.smallerRoutes() {
			if !reduced.isEmpty() {
				smaller = append(smaller, slices.Replace(slices.Clone(s), i, i+1, reduced))
			}
		}
	}
	return smaller
}

func (r route) smallerRoutes() []route {
	var smaller []route
	addIf := func(possible bool, change func(*route)) {
		if possible {
			changed := r.clone()
			change(&changed)
			smaller = append(smaller, changed)
		}
	}
	for i, served := range r.rules {
		addIf(true, func(c *route) { c.rules = without(c.rules, i) })
		addIf(served.newPrefix != "", func(c *route) { c.rules[i].newPrefix = "" })
		for j, m := range served.matches {
			addIf(len(served.matches) > 1, func(c *route) { c.rules[i].matches = without(served.matches, j) })
			addIf(m.method != "", func(c *route) { c.rules[i].matches[j].method = "" })
			addIf(len(m.headers) > 0, func(c *route) { c.rules[i].matches[j].headers = nil })
			addIf(len(m.query) > 0, func(c *route) { c.rules[i].matches[j].query = nil })
		}
	}
	for i := range r.hosts {
		addIf(true, func(c *route) { c.hosts = without(c.hosts, i) })
	}
	for i := range r.guards {
		addIf(true, func(c *route) { c.guards = without(c.guards, i) })
	}
	addIf(r.defaultBackend != "", func(c *route) { c.defaultBackend = "" })
	addIf(r.stripPath, func(c *route) { c.stripPath = false })
	addIf(r.regexPriority != 0, func(c *route) { c.regexPriority = 0 })
	addIf(len(r.methods) > 0, func(c *route) { c.methods = nil })
	addIf(len(r.headers) > 0, func(c *route) { c.headers = nil })
	return smaller
}

func without[S ~[]E, E any](items S, i int) S { return slices.Delete(slices.Clone(items), i, i+1) }
