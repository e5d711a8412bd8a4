package router

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/expression"
)

// shortlist is what the traditional router tries first among the routes with the same kinds of condition. It is those
// that name the request's header, if any do. Otherwise it is those that name its host, path or method, whichever are fewest.
func (t *traditional) shortlist(conditions uint, r *expression.Request) (shortest []candidate) {
	those := func(names func(candidate) bool) (list []candidate) {
		for _, c := range t.candidates {
			if c.route.conditionBits() == conditions && names(c) {
				list = append(list, c)
			}
		}
		return list
	}
	header, host, path := t.bestHeader(r), t.bestHost(r), t.bestPath(r.Path)
	if list := those(func(c candidate) bool { return slices.Contains(headerNames(c.route), header) }); list != nil {
		return list
	}
	for _, list := range [][]candidate{
		those(func(c candidate) bool { return slices.Contains(c.route.Hosts, host) }),
		those(func(c candidate) bool { return c.path != "" && c.path == path }),
		those(func(c candidate) bool { return slices.Contains(c.route.Methods, r.Method) }),
	} {
		if list != nil && (shortest == nil || len(list) < len(shortest)) {
			shortest = list
		}
	}
	return shortest
}

// bestHeader is the first header that any route names and the request has, whatever its value.
func (t *traditional) bestHeader(r *expression.Request) string {
	for _, c := range t.indexed {
		for _, name := range headerNames(c.route) {
			if len(r.Headers.Values(name)) > 0 {
				return name
			}
		}
	}
	return ""
}

// headerNames are sorted. Kong takes those of one route in no fixed order.
func headerNames(route *Route) []string {
	var names []string
	for name := range route.Headers {
		names = append(names, strings.ToLower(name))
	}
	slices.Sort(names)
	return names
}

// bestHost is the Host header, port and all, if any route has that exact host. Otherwise it is the first wildcard that matches.
func (t *traditional) bestHost(r *expression.Request) string {
	wildcard := ""
	for _, c := range t.indexed {
		for _, host := range c.route.Hosts {
			if !hostMatches(host, r) {
				continue
			}
			if !isWildcard(host) {
				return r.Host
			}
			wildcard = cmp.Or(wildcard, host)
		}
	}
	return wildcard
}

// bestPath is the first regex of any route that matches, or else the longest prefix.
func (t *traditional) bestPath(path string) (best string) {
	for _, c := range t.indexed {
		if _, ok := t.matchPath(c.path, path); ok && isRegex(c.path) {
			return c.path
		} else if ok && len(c.path) > len(best) {
			best = c.path
		}
	}
	return best
}
