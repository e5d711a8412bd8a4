package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
)

// lookUp finds the route for a request, among those that rules ask for and those that Refgate adds before and after them.
func (in Input) lookUp(r Request, doubts *Doubts) routing.Verdict {
	seen := routing.Request{
		TLS: r.secure, Method: r.method, Host: r.host, ServerName: r.serverName,
		Path: r.path, Headers: r.headers, Query: r.query,
	}
	if in.Kong.KnowsHTTPPort() {
		seen.ListenerPort = cmp.Or(r.hostPort, r.port) // Kong's router believes the Host header.
	}
	verdict := routing.Lookup(asRendered(in.Model.Routes, in.Kong), in.Kong.Flavor, seen)

	for _, route := range in.Model.Routes {
		switch match := route.Match.(type) {
		case *model.MisdirectedMatch:
			if isMisdirected(match, seen) {
				verdict = interceptedBy(route, verdict)
			}
		case model.AnyGRPCCall:
			kind, _, _ := strings.Cut(r.headers.Get("Content-Type"), "+")
			if verdict.Winner == nil && kind == grpcContentType {
				verdict.Winner = &routing.Candidate{Route: route}
			}
		case *model.StreamMatch:
			if takesConnection(route, match, r) {
				doubts.addf(AboutRoute, "%s takes the connection as a stream, if Kong listens for those on port %d", route.Owner, r.port)
			}
		}
	}
	doubts.addRivals(verdict)
	switch {
	case in.Kong.Flavor != kong.Traditional && !utf8.ValidString(r.path):
		doubts.addf(AboutRoute, "this router may match no route for a path that is not UTF-8")
	case in.Kong.Flavor == kong.Traditional && strings.HasSuffix(r.path, "\n"):
		doubts.addf(AboutRoute, "this router lets an Exact path match with a line break at the end")
	}
	if in.Kong.Flavor == kong.TraditionalCompatible && r.serverName == "" && dependsOnServerName(verdict) {
		doubts.addf(AboutRoute, "this router's cache confuses a plain request with one over TLS that has no server name, "+
			"so the first of the two decides for both")
	}
	return verdict
}

// addRivals adds the routes that may take a request from its likeliest winner.
func (d *Doubts) addRivals(verdict routing.Verdict) {
	for _, loser := range verdict.Losers {
		if loser.MayWin {
			d.addf(AboutRoute, "Kong may choose %s instead: its order between the two cannot be foretold", routeOf(loser.Candidate))
		}
	}
	for _, miss := range verdict.Misses {
		if miss.Mismatch == routing.UnknownRegex {
			d.addf(AboutRoute, "%s may match: its regex uses syntax that only Kong can evaluate", routeOf(miss.Candidate))
		}
	}
}

func dependsOnServerName(verdict routing.Verdict) bool {
	if verdict.Winner != nil {
		if match, ok := verdict.Winner.Route.Match.(*model.RequestMatch); ok && len(match.Conditions().SNIs) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(verdict.Misses, func(miss routing.Miss) bool { return miss.Mismatch == routing.OtherServerName })
}

// asRendered drops the exceptions for wildcard hosts if the Kong has no way to say them.
func asRendered(routes []*model.Route, profile kong.Profile) []*model.Route {
	if profile.CanNegate() {
		return routes
	}
	routes = slices.Clone(routes)
	for i, route := range routes {
		match, ok := route.Match.(*model.RequestMatch)
		if !ok || len(match.Conditions().ExceptHosts) == 0 {
			continue
		}
		conditions := match.Conditions()
		conditions.ExceptHosts = slices.DeleteFunc(slices.Clone(conditions.ExceptHosts), func(host string) bool { return host[0] == '*' })
		match = new(*match)
		match.SetConditions(conditions)
		routes[i] = new(*route)
		routes[i].RouteSpec = new(*route.RouteSpec)
		routes[i].Match = match
	}
	return routes
}

func isMisdirected(match *model.MisdirectedMatch, r routing.Request) bool {
	return r.TLS && isIn(match.ServerNames, r.ServerName) &&
		slices.ContainsFunc(match.OtherHosts, func(hosts model.HostSet) bool { return isIn(hosts, r.Host) }) &&
		!slices.Contains(slices.Concat(match.ExceptPorts...), r.ListenerPort)
}

// isIn takes an empty name for one that was not sent. Such a name fails "!=" too, and passes only a negated wildcard.
func isIn(set model.HostSet, name string) bool {
	rulesOut := func(except string) bool { return model.Covers(except, name) || name == "" && except[0] != '*' }
	return model.Covers(set.Host, name) && !slices.ContainsFunc(set.Except, rulesOut)
}

// interceptedBy gives a request to a route that goes before all others.
func interceptedBy(route *model.Route, verdict routing.Verdict) routing.Verdict {
	if verdict.Winner != nil {
		verdict.Losers = slices.Insert(verdict.Losers, 0, routing.Loser{Candidate: *verdict.Winner})
	}
	for i := range verdict.Losers {
		verdict.Losers[i].Reason, verdict.Losers[i].MayWin = "it intercepts misdirected requests", false
	}
	verdict.Winner, verdict.Equals = &routing.Candidate{Route: route}, nil
	return verdict
}

func takesConnection(route *model.Route, match *model.StreamMatch, r Request) bool {
	coversName := func(name string) bool { return model.Covers(name, r.serverName) }
	return slices.Contains(match.Ports, r.port) && !slices.Contains(route.Protocols, model.ProtocolUDP) &&
		(len(match.SNIs) == 0 || slices.ContainsFunc(match.SNIs, coversName))
}

func losersOf(verdict routing.Verdict) (losers []Loser) {
	for _, loser := range verdict.Losers {
		losers = append(losers, Loser{Route: routeOf(loser.Candidate), Reason: string(loser.Reason), MayWin: loser.MayWin})
	}
	return losers
}

// nearestMisses returns the few routes that come closest to matching. Another path is of interest only if no route matches.
func nearestMisses(verdict routing.Verdict, path string) (misses []Miss) {
	const mostMisses = 5
	nearness := func(miss routing.Miss) int {
		if miss.Mismatch != routing.OtherPath {
			return len(path) + 1
		}
		return commonStart(miss.Path.Value, path)
	}
	slices.SortStableFunc(verdict.Misses, func(a, b routing.Miss) int { return nearness(b) - nearness(a) })
	for _, miss := range verdict.Misses {
		if len(misses) < mostMisses && (verdict.Winner == nil || miss.Mismatch != routing.OtherPath) {
			misses = append(misses, Miss{Route: routeOf(miss.Candidate), Differs: string(miss.Mismatch)})
		}
	}
	return misses
}

func routeOf(c routing.Candidate) Route {
	route := Route{Object: Object(c.Route.Owner.ID), Name: c.Route.Name}
	switch match := c.Route.Match.(type) {
	case *model.RequestMatch:
		route.Field, route.Match = routing.Field(c.Route, c.Path), describeMatch(c, match)
	case *model.MisdirectedMatch:
		route.Match = "a Host that belongs to another listener than the TLS server name"
	default:
		route.Match = "any gRPC call that no other route takes"
	}
	return route
}

func (r Route) String() string { return strings.TrimSpace(r.Object.String() + " " + r.Field) }

var (
	pathKinds = map[model.PathKind]string{
		model.ExactPath: "exact path", model.SegmentPath: "prefix", model.BytePath: "path starting with",
		model.RegexPath: "regex", model.GRPCMethodPath: "gRPC method",
	}
	schemeLimits = map[model.Scheme]string{model.PlainOnly: "http only", model.PlainToUpgrade: "http only", model.SecureOnly: "https only"}
)

func describeMatch(c routing.Candidate, match *model.RequestMatch) string {
	parts := []string{cmp.Or(c.Host, "any host"), pathKinds[c.Path.Kind] + " " + c.Path.Value}
	if limit, ok := schemeLimits[match.Scheme]; ok {
		parts = append(parts, limit)
	}
	addAnyOf := func(what string, items []string) {
		if len(items) > 0 {
			parts = append(parts, what+" "+strings.Join(items, " or "))
		}
	}
	conditions := c.Conditions
	addAnyOf("method", conditions.Methods)
	addAnyOf("CORS preflight for", strings.Fields(conditions.Preflight))
	for _, header := range conditions.Headers {
		addAnyOf("header "+header.Name, describeValues(header.Values))
	}
	for _, parameter := range conditions.Query {
		addAnyOf("query parameter "+parameter.Name, describeValues(parameter.Values))
	}
	addAnyOf("server name", conditions.SNIs)
	addAnyOf("not on", conditions.ExceptHosts)
	addAnyOf("not on port", texts(conditions.ExceptPorts))
	return strings.Join(parts, ", ")
}

func describeValues(values []model.Value) (described []string) {
	for _, value := range values {
		operator := "= "
		if value.Regex {
			operator = "~ "
		}
		described = append(described, operator+value.Text)
	}
	return described
}

func texts[T any](items []T) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = fmt.Sprint(item)
	}
	return all
}
