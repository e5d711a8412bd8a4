package routeorder

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// requestsPerSet is how many requests are drawn for a set. Each is sent with and without a port in its Host header.
const requestsPerSet = 30

var (
	// otherHosts are those that a request may have besides the exact hosts of the routes.
	otherHosts = []string{
		"c.example.com", "c.d.example.com", "eu.example.com", "c.eu.example.com", "c.west.eu.example.com", "example.com",
		"c.bystanders.test", "unknown.test",
	}
	pathEndings = []string{"", "", "", "/", "/x", "x"}
)

type request struct {
	method, host, path string
	headers, query     map[string]string
	// port, if set, is added to the Host header.
	port   string
	isGRPC bool
}

func (q request) String() string {
	text := q.method + " http://" + q.hostHeader() + q.withQuery(q.path)
	for _, name := range slices.Sorted(maps.Keys(q.headers)) {
		text += fmt.Sprintf(", %s: %s", name, q.headers[name])
	}
	if q.isGRPC {
		text += ", as a gRPC call"
	}
	return text
}

func (q request) hostHeader() string { return strings.TrimSuffix(q.host+":"+q.port, ":") }

func (q request) withQuery(path string) string {
	query := url.Values{}
	for name, value := range q.query {
		query.Set(name, value)
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// drawRequests aims each request at one claim of the set, or just beside it, and lets it meet the conditions of another too.
func drawRequests(d dice, s set) []request {
	claims := s.claims()
	var requests []request
	seen := map[string]bool{}
	for range requestsPerSet {
		target, other := pick(d, claims), pick(d, claims)
		q := request{host: drawHost(d, target, claims), path: drawPath(d, target.match), isGRPC: target.route.kind == grpcRoute}
		q.method = cmp.Or(drawMethod(d, target), drawMethod(d, other), pick(d, methods))
		q.headers = merge(other.match.headers, other.route.headers, target.match.headers, target.route.headers)
		q.query = merge(other.match.query, target.match.query)
		if d.oneIn(4) {
			q.headers = merge(q.headers, d.pairs(headerNames, 3))
		}
		if q.isGRPC {
			q.method, q.query = http.MethodPost, nil
		}
		if seen[q.String()] {
			continue
		}
		seen[q.String()] = true
		withPort := q
		withPort.port = pick(d, []string{"80", "30080"})
		requests = append(requests, q, withPort)
	}
	return requests
}

func drawHost(d dice, target claim, claims []claim) string {
	hosts := slices.Clone(otherHosts)
	for _, c := range claims {
		hosts = append(hosts, c.route.hostsOf(c.rule)...)
	}
	isAimed := !d.oneIn(10)
	return pick(d, slices.DeleteFunc(hosts, func(host string) bool {
		return strings.HasPrefix(host, "*") || isAimed && target.hostRank(host) == otherHost
	}))
}

func drawPath(d dice, m match) string {
	if m.pathType == grpcCall {
		service := cmp.Or(m.grpcService, pick(d, grpcServices))
		return "/" + service + "/" + cmp.Or(m.grpcMethod, pick(d, append([]string{"List"}, grpcMethods...)))
	}
	path := cmp.Or(m.stem(), "/")
	if m.pathType == regexPath || d.oneIn(4) {
		below := slices.DeleteFunc(slices.Concat(sharedPaths, challengePaths), func(p string) bool { return !strings.HasPrefix(p, path) })
		path = pick(d, append(below, path))
	}
	return strings.ReplaceAll(path+pick(d, pathEndings), "//", "/")
}

func drawMethod(d dice, c claim) string {
	if len(c.route.methods) > 0 {
		return pick(d, c.route.methods)
	}
	return c.match.method
}

func merge(all ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, pairs := range all {
		maps.Copy(merged, pairs)
	}
	return merged
}
