package routeorder

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
)

// The pools are small, so that the routes of a set overlap heavily.
var (
	namespaces = []string{"blue", "green"}
	names      = []string{"admin", "api", "docs", "front", "legacy", "portal", "shop", "web"}
	services   = []string{"one", "two", "three"}
	guards     = []string{keyAuth, "ip-restriction"}

	// An empty host is a rule for every host.
	sharedHosts = []string{
		"", "a.example.com", "a.example.com", "b.example.com", "a.eu.example.com", "a.west.eu.example.com",
		"*.example.com", "*.example.com", "*.eu.example.com", "*.west.eu.example.com",
	}
	bystanderHosts = []string{"a.bystander.test", "b.bystander.test", "*.bystanders.test"}

	sharedPaths = []string{
		"/", "/", "/ap", "/api", "/api", "/api/", "/api/v1", "/api/v1/", "/api/v1/admin", "/api/v1.0", "/apiv2",
		"/admin", "/static/assets", "/.well-known",
	}
	challengePaths = []string{challengeFolder + "Tok-en_1", challengeFolder + "Tok-en_12"}
	regexes        = []string{"/.*", "/a.*", `/api/v\d+`, "/api(/|$)", "/api/[^/]+/admin$", "/[a-z]+/v1", "/admin/.+", `/\.well-known/.*`}
	newPrefixes    = []string{"/", "/new", "/new/", "/api"}

	methods      = []string{"GET", "POST", "PUT"}
	headerNames  = []string{"x-team", "x-stage", "x-zone"}
	queryNames   = []string{"page", "sort"}
	values       = []string{"one", "one", "two"}
	grpcServices = []string{"shop.Cart", "shop.Carts"}
	grpcMethods  = []string{"Add", "AddAll"}
)

type dice struct{ *rand.Rand }

// newDice gives each named part of a run its own numbers, so that the part can be repeated alone.
func newDice(seed uint64, name string) dice {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return dice{rand.New(rand.NewPCG(seed, hash.Sum64()))}
}

func (d dice) oneIn(n int) bool          { return d.IntN(n) == 0 }
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func pick[T any](d dice, pool []T) T { return pool[d.IntN(len(pool))] }

// some draws n times, and drops repeats and empty strings.
func (d dice) some(pool []string, n int) []string {
	var drawn []string
	for range n {
		if item := pick(d, pool); item != "" && !slices.Contains(drawn, item) {
			drawn = append(drawn, item)
		}
	}
	return drawn
}

// pairs draws up to n of the keys, each with a value.
func (d dice) pairs(keys []string, n int) map[string]string {
	drawn := map[string]string{}
	for _, key := range d.some(keys, n) {
		drawn[key] = pick(d, values)
	}
	return drawn
}

// features say what a set may have besides plain hosts and paths.
type features struct {
	// conditions are an HTTPRoute's method and header matches.
	conditions bool
	queries    bool
	grpc       bool
	// kongsOrder is regexes, and the annotations regex-priority, methods and headers.
	kongsOrder bool
	// many makes a set about three times as large.
	many bool
}

// A drawer draws the routes of one set from a part of the pools.
type drawer struct {
	dice
	features
	hosts, paths []string
}

func drawSet(d dice, with features) set {
	w := drawer{dice: d, features: with}
	w.grpc = with.grpc && d.oneIn(2)
	for range d.between(2, 5) {
		w.hosts = append(w.hosts, pick(d, sharedHosts))
	}
	w.paths = d.some(sharedPaths, d.between(3, 7))
	if w.grpc {
		w.paths = append(w.paths, "/", "/"+grpcServices[0], "/"+grpcServices[0]+"/"+grpcMethods[0])
	}

	size := d.between(2, 8)
	if with.many {
		size, w.paths = d.between(12, len(names)*len(namespaces)), append(w.paths, sharedPaths...)
	}
	var drawn set
	for len(drawn) < size {
		r := w.route(drawn)
		r.namespace, r.name, r.day = pick(d, namespaces), pick(d, names), d.between(1, 3)
		// No specification orders two objects that differ only in their kind.
		isTaken := slices.ContainsFunc(drawn, func(other route) bool { return other.namespace == r.namespace && other.name == r.name })
		if !isTaken {
			drawn = append(drawn, r)
		}
	}
	return drawn
}

func (w drawer) route(earlier set) route {
	switch {
	case len(earlier) > 0 && w.oneIn(7):
		copied := pick(w.dice, earlier).clone()
		copied.guards = w.guards()
		return copied
	case len(earlier) > 1 && w.oneIn(5):
		w.hosts = bystanderHosts
		return w.app()
	case w.oneIn(10), w.kongsOrder && w.oneIn(8):
		return w.solver()
	default:
		return w.app()
	}
}

func (w drawer) app() route {
	var r route
	switch {
	case w.grpc && w.oneIn(2):
		r = w.gatewayRoute(grpcRoute, w.grpcRule)
	case w.oneIn(2), w.conditions && w.oneIn(2):
		r = w.gatewayRoute(httpRoute, w.httpRule)
	default:
		r = w.ingress()
	}
	r.guards = w.guards()
	return r
}

func (w drawer) guards() []string { return w.some(guards, pick(w.dice, []int{0, 0, 1, 2})) }

// solver is what cert-manager makes for an ACME challenge.
func (w drawer) solver() route {
	challenge := match{pathType: exactPath, path: pick(w.dice, challengePaths)}
	r := route{kind: pick(w.dice, []string{ingress, ingress, httpRoute})}
	served := rule{service: pick(w.dice, services)}
	if r.kind == ingress {
		served.host, challenge.pathType = pick(w.dice, w.hosts), pick(w.dice, []pathType{exactPath, bytePrefix})
	} else {
		r.hosts = w.some(w.hosts, 1)
	}
	served.matches = []match{challenge}
	r.rules = []rule{served}
	return r
}

func (w drawer) ingress() route {
	r := route{kind: ingress, stripPath: w.oneIn(3)}
	for range w.between(1, 3) {
		host := pick(w.dice, w.hosts)
		for range w.between(1, 3) {
			m := w.path(segmentPrefix, segmentPrefix, bytePrefix, exactPath)
			r.rules = append(r.rules, rule{host: host, matches: []match{m}, service: pick(w.dice, services)})
		}
	}
	if w.oneIn(4) {
		r.hosts = w.some(w.hosts, w.between(1, 3))
	}
	if w.kongsOrder {
		w.annotate(&r)
	}
	if w.oneIn(6) {
		r.defaultBackend = pick(w.dice, services)
		if w.oneIn(3) {
			r.rules = nil
		}
	}
	return r
}

func (w drawer) annotate(r *route) {
	if w.oneIn(6) {
		r.regexPriority = pick(w.dice, []int{1, 2, 100, 1000})
	}
	if w.oneIn(5) {
		r.methods = w.some(methods, 2)
	}
	if w.oneIn(5) {
		r.headers = w.pairs(headerNames, w.between(1, 2))
	}
}

func (w drawer) path(types ...pathType) match {
	if w.kongsOrder && w.oneIn(7) {
		return match{pathType: regexPath, path: pick(w.dice, regexes)}
	}
	return match{pathType: pick(w.dice, types), path: pick(w.dice, w.paths)}
}

func (w drawer) gatewayRoute(kind string, drawRule func() rule) route {
	r := route{kind: kind, hosts: w.some(w.hosts, w.between(1, 3))}
	for range w.between(1, 3) {
		r.rules = append(r.rules, drawRule())
	}
	return r
}

func (w drawer) httpRule() rule {
	drawn := rule{service: pick(w.dice, services)}
	if w.oneIn(4) { // The API allows a new prefix only beside exactly one prefix match.
		drawn.newPrefix = pick(w.dice, newPrefixes)
		drawn.matches = []match{w.withConditions(match{pathType: segmentPrefix, path: pick(w.dice, w.paths)})}
		return drawn
	}
	for range w.between(1, 3) {
		drawn.matches = append(drawn.matches, w.withConditions(w.path(segmentPrefix, segmentPrefix, exactPath)))
	}
	return drawn
}

func (w drawer) withConditions(m match) match {
	if w.conditions && w.oneIn(4) {
		m.method = pick(w.dice, methods)
	}
	if w.conditions && w.oneIn(4) {
		m.headers = w.pairs(headerNames, w.between(1, 3))
	}
	if w.queries && w.oneIn(4) {
		m.query = w.pairs(queryNames, w.between(1, 2))
	}
	return m
}

func (w drawer) grpcRule() rule {
	drawn := rule{service: pick(w.dice, services)}
	for range w.between(1, 2) {
		m := match{pathType: grpcCall}
		if !w.oneIn(3) {
			m.grpcService = pick(w.dice, grpcServices)
		}
		if w.oneIn(2) {
			m.grpcMethod = pick(w.dice, grpcMethods)
		}
		if w.oneIn(4) {
			m.headers = w.pairs(headerNames, w.between(1, 2))
		}
		drawn.matches = append(drawn.matches, m)
	}
	return drawn
}
