package routeorder

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

const challengeFolder = "/.well-known/acme-challenge/"

// A claim is one way in which a set asks for requests: a match of a rule, or a default backend.
type claim struct {
	route route
	rule  rule
	match match
	// position counts the claims of the route, in the order in which they are written.
	position  int
	isDefault bool
}

// claims lists all that a set asks for. Of several default backends, only the oldest counts.
func (s set) claims() []claim {
	var all, defaults []claim
	for _, r := range s {
		for _, served := range r.rules {
			for _, m := range served.matches {
				all = append(all, claim{route: r, rule: served, match: m, position: len(all)})
			}
		}
		if r.defaultBackend != "" {
			defaults = append(defaults, claim{route: r, rule: rule{service: r.defaultBackend}, match: match{path: "/"}, isDefault: true})
		}
	}
	if len(defaults) > 0 {
		all = append(all, slices.MinFunc(defaults, bySeniority))
	}
	return all
}

// contenders returns the claims that match a request, with the rightful one first.
func (s set) contenders(q request) []claim {
	matching := slices.DeleteFunc(s.claims(), func(c claim) bool { return !c.matches(q) })
	slices.SortFunc(matching, func(a, b claim) int {
		return cmp.Or(slices.Compare(b.specificity(q), a.specificity(q)), bySeniority(a, b))
	})
	return matching
}

// specificity is the order. The first number that differs decides, and the larger one wins.
func (c claim) specificity(q request) []int {
	return []int{
		c.hostRank(q.host),
		oneIf(!c.isDefault),
		oneIf(c.isChallenge()),
		oneIf(c.match.isExact()),
		c.match.pathLength(),
		oneIf(c.match.pathType != regexPath),
		oneIf(!c.match.isExact()) * len(c.match.grpcMethod),
		oneIf(c.match.method != "" || len(c.route.methods) > 0),
		len(c.match.headers) + len(c.route.headers),
		len(c.match.query),
	}
}

func bySeniority(a, b claim) int {
	return cmp.Or(
		cmp.Compare(a.route.day, b.route.day),
		cmp.Compare(a.route.namespace+"/"+a.route.name, b.route.namespace+"/"+b.route.name),
		cmp.Compare(a.position, b.position),
	)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (c claim) matches(q request) bool {
	return c.hostRank(q.host) != otherHost &&
		c.match.matchesPath(q.path) &&
		(c.match.method == "" || c.match.method == q.method) &&
		(len(c.route.methods) == 0 || slices.Contains(c.route.methods, q.method)) &&
		hasAll(q.headers, c.match.headers) && hasAll(q.headers, c.route.headers) && hasAll(q.query, c.match.query)
}

func hasAll(sent, wanted map[string]string) bool {
	for name, value := range wanted {
		if sent[name] != value {
			return false
		}
	}
	return true
}

// The ranks of a host. A wildcard ranks by its length, between anyHost and exactHost.
const (
	otherHost = -1
	anyHost   = 0
	exactHost = math.MaxInt
)

// hostRank is the rank of the claim's most specific host that matches.
func (c claim) hostRank(host string) int {
	patterns := c.route.hostsOf(c.rule)
	if len(patterns) == 0 {
		return anyHost
	}
	best := otherHost
	for _, pattern := range patterns {
		if pattern == host {
			return exactHost
		}
		if hostMatches(pattern, host) {
			best = max(best, len(pattern))
		}
	}
	return best
}

// hostMatches lets a wildcard stand for one label or more.
func hostMatches(pattern, host string) bool {
	suffix, isWildcard := strings.CutPrefix(pattern, "*")
	return pattern == host || isWildcard && strings.HasSuffix(host, suffix)
}

func (c claim) isChallenge() bool {
	return c.match.pathType != regexPath && strings.HasPrefix(c.match.path, challengeFolder)
}

// keepsKongsOrder reports whether the claim's place in the order is left to Kong.
func (c claim) keepsKongsOrder() bool {
	return c.match.pathType == regexPath || c.route.hasOrderAnnotations()
}

func (m match) matchesPath(path string) bool {
	switch m.pathType {
	case exactPath:
		return path == m.path
	case bytePrefix:
		return strings.HasPrefix(path, m.path)
	case regexPath:
		return m.regex().MatchString(path)
	case grpcCall:
		service, method, _ := strings.Cut(path[1:], "/")
		return (m.grpcService == "" || m.grpcService == service) &&
			(m.grpcMethod == "" || m.grpcMethod == method && service != "")
	default:
		return strings.HasPrefix(path+"/", m.stem()+"/")
	}
}

// regex is anchored at the start only, as Kong's are.
func (m match) regex() *regexp.Regexp { return regexp.MustCompile("^(?:" + m.path + ")") }

// stem is the text that every matching path starts with.
func (m match) stem() string {
	switch {
	case m.pathType == segmentPrefix:
		return strings.TrimSuffix(m.path, "/")
	case m.pathType == regexPath:
		literal, _ := regexp.MustCompile(m.path).LiteralPrefix()
		return literal
	case m.pathType == grpcCall && m.grpcService != "":
		return strings.TrimSuffix("/"+m.grpcService+"/"+m.grpcMethod, "/")
	default:
		return m.path
	}
}

// pathLength counts a regex by its literal start. That gives it no right to a request: it only tells whom it took one from.
func (m match) pathLength() int { return max(len(m.stem()), 1) }

func (m match) isExact() bool {
	return m.pathType == exactPath || m.grpcService != "" && m.grpcMethod != ""
}

// isWithin reports whether the other match takes every path that this one takes.
func (m match) isWithin(other match) bool {
	switch {
	case m.isExact():
		return other.matchesPath(m.stem())
	case other.isExact():
		return false
	case m.pathType == segmentPrefix:
		return other.matchesPath(cmp.Or(m.stem(), "/")) && other.matchesPath(m.stem()+"/")
	default:
		return other.matchesPath(m.stem()) && other.matchesPath(m.stem()+"x")
	}
}

// backendPath is the path that the backend gets for a request's path.
func (c claim) backendPath(path string) string {
	matched := c.match.stem()
	if c.match.pathType == regexPath {
		matched = c.match.regex().FindString(path)
	}
	rest := strings.TrimPrefix(path, matched)
	switch {
	case c.rule.newPrefix != "":
		return cmp.Or(strings.TrimSuffix(c.rule.newPrefix, "/")+rest, "/")
	case c.route.stripPath:
		return "/" + strings.TrimPrefix(rest, "/")
	default:
		return path
	}
}
