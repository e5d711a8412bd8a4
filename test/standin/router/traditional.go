package router

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refgate/refgate/test/standin/expression"
)

// traditional tries routes in the order that Kong's Lua router documents.
// A pattern that needs PCRE (look-around, back-references) matches nothing.
type traditional struct {
	candidates []candidate
	// indexed has the candidates in the order of Kong's indexes, which disregards their kinds of condition.
	indexed []candidate
	regexes sync.Map // pattern to *regexp.Regexp, nil if Go cannot compile it
}

// candidate is a route with one of its paths, since each path ranks on its own.
type candidate struct {
	route *Route
	path  string
	// rank orders the candidates that have the same kinds of condition.
	rank []int64
}

func newTraditional(routes []*Route) *traditional {
	t := &traditional{}
	for _, route := range routes {
		paths := route.Paths
		if len(paths) == 0 {
			paths = []string{""}
		}
		for _, path := range paths {
			t.candidates = append(t.candidates, candidate{route, path, rank(route, path)})
		}
	}
	slices.SortStableFunc(t.candidates, func(a, b candidate) int {
		return cmp.Or(slices.Compare(b.rank, a.rank), cmp.Compare(a.route.ID, b.route.ID))
	})
	t.indexed = slices.Clone(t.candidates)
	slices.SortStableFunc(t.candidates, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(b.route.conditionCount(), a.route.conditionCount()),
			cmp.Compare(b.route.conditionBits(), a.route.conditionBits()),
		)
	})
	return t
}

func rank(r *Route, path string) []int64 {
	var weight, regexPriority, length int64
	if isRegex(path) {
		weight, regexPriority = 1, r.RegexPriority
	} else {
		length = int64(len(path))
	}
	if len(r.Hosts) > 0 && !slices.ContainsFunc(r.Hosts, isWildcard) {
		weight |= 2
	}
	if slices.ContainsFunc(r.Hosts, func(h string) bool { return isWildcard(h) && strings.Contains(h, ":") }) {
		weight |= 4
	}
	return []int64{weight, int64(len(r.Headers)), regexPriority, length}
}

func (t *traditional) Match(r *expression.Request) *Match {
	for _, c := range t.candidates {
		match := t.try(c, r)
		if match == nil {
			continue
		}
		for _, preferred := range t.shortlist(c.route.conditionBits(), r) {
			if better := t.try(preferred, r); better != nil {
				return better
			}
		}
		return match
	}
	return nil
}

func (t *traditional) try(c candidate, r *expression.Request) *Match {
	if !t.admits(c.route, r) {
		return nil
	}
	found, ok := t.matchPath(c.path, r.Path)
	if !ok {
		return nil
	}
	return &Match{Match: found, Route: c.route, joinVerbatim: c.route.PathHandling == "v1"}
}

func (t *traditional) matchPath(pattern, path string) (found expression.Match, ok bool) {
	if !isRegex(pattern) {
		return expression.Match{Path: pattern}, strings.HasPrefix(path, pattern)
	}
	if re := t.regex("^(?:" + pattern[1:] + ")"); re != nil {
		found.Path, ok = found.Capture(re, path)
	}
	return found, ok
}

func (t *traditional) admits(route *Route, r *expression.Request) bool {
	ok := noneOrAny(route.Hosts, func(h string) bool { return hostMatches(h, r) }) &&
		noneOrAny(route.Methods, func(m string) bool { return m == r.Method }) &&
		noneOrAny(route.SNIs, func(s string) bool {
			return strings.TrimSuffix(s, ".") == r.SNI || r.Protocol == "http" && t.searches(route, r)
		}) &&
		noneOrAny(route.Sources, func(e Endpoint) bool { return e.contains(r.Source) }) &&
		noneOrAny(route.Destinations, func(e Endpoint) bool { return e.contains(r.Destination) })
	for name, wanted := range route.Headers {
		ok = ok && slices.ContainsFunc(r.Headers.Values(name), func(v string) bool { return t.headerMatches(wanted, v) })
	}
	return ok
}

// searches reports whether Kong gets as far as trying a route with server names for a plain request, which then passes
// that test. It starts at the kinds of condition that the request meets in any routes, or at the top if no route has just those.
func (t *traditional) searches(route *Route, r *expression.Request) bool {
	var met Route
	for _, c := range t.candidates {
		if slices.ContainsFunc(c.route.Hosts, func(h string) bool { return hostMatches(h, r) }) {
			met.Hosts = c.route.Hosts
		}
		if _, ok := t.matchPath(c.path, r.Path); ok && c.path != "" {
			met.Paths = c.route.Paths
		}
		if slices.Contains(c.route.Methods, r.Method) {
			met.Methods = c.route.Methods
		}
		for name := range c.route.Headers {
			if len(r.Headers.Values(name)) > 0 {
				met.Headers = c.route.Headers
			}
		}
	}
	if !slices.ContainsFunc(t.candidates, func(c candidate) bool { return c.route.conditionBits() == met.conditionBits() }) {
		return met.conditionBits() != 0
	}
	return cmp.Or(cmp.Compare(route.conditionCount(), met.conditionCount()), cmp.Compare(route.conditionBits(), met.conditionBits())) < 0
}

func noneOrAny[T any](values []T, matches func(T) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, matches)
}

func (t *traditional) headerMatches(wanted []string, value string) bool {
	if len(wanted) == 1 && strings.HasPrefix(wanted[0], "~*") {
		re := t.regex(wanted[0][2:])
		return re != nil && re.MatchString(strings.ToLower(value))
	}
	return slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(w, value) })
}

func (t *traditional) regex(pattern string) *regexp.Regexp {
	cached, _ := t.regexes.Load(pattern)
	re, known := cached.(*regexp.Regexp)
	if !known {
		re, _ = regexp.Compile(pattern)
		t.regexes.Store(pattern, re)
	}
	return re
}

func hostMatches(pattern string, r *expression.Request) bool {
	want, wantPort := expression.SplitHost(pattern)
	host, port := expression.SplitHost(r.Host)
	if port == 0 {
		port = 80
		if r.Protocol == "https" {
			port = 443
		}
	}
	if wantPort != 0 && wantPort != port {
		return false
	}
	prefix, suffix, wildcard := strings.Cut(want, "*")
	if !wildcard {
		return host == want
	}
	return len(host) >= len(want) && strings.HasPrefix(host, prefix) && strings.HasSuffix(host, suffix)
}

func (e Endpoint) contains(peer netip.AddrPort) bool {
	if e.Port != nil && *e.Port != int(peer.Port()) {
		return false
	}
	if network, err := netip.ParsePrefix(e.IP); err == nil {
		return network.Contains(peer.Addr())
	}
	return e.IP == "" || e.IP == peer.Addr().String()
}
