package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/object"
)

// leftOut returns the rules that ask for a request's host and path, have no route for them in Kong, and have a known reason for that.
func (in Input) leftOut(r Request, verdict routing.Verdict) (all []LeftOut) {
	inKong := rulesIn(verdict)
	hasRoutes := map[object.ID]bool{}
	for _, route := range in.Model.Routes {
		hasRoutes[route.Owner.ID] = true
	}
	for _, obj := range in.Objects {
		id := object.IDOf(obj)
		for _, field := range fieldsFor(obj, r) {
			if inKong[rule{id, field}] {
				continue
			}
			reasons := in.faultsOf(id, field)
			if reason, ok := in.NotServed[id]; ok {
				reasons = []string{reason}
			} else if hasRoutes[id] {
				reasons = slices.DeleteFunc(reasons, func(message string) bool { return !omissionPattern.MatchString(message) })
			}
			if len(reasons) > 0 {
				all = append(all, LeftOut{Object: Object(id), Field: field, Reasons: reasons})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b LeftOut) int { return object.ID(a.Object).Compare(object.ID(b.Object)) })
	return all
}

// omissionPattern finds the findings that can say why an object has routes for some of its rules or listeners and not for others.
var omissionPattern = regexp.MustCompile(`left out|not served|listener`)

// rule is a field of an object that asks for a path.
type rule struct {
	owner object.ID
	field string
}

// rulesIn returns the rules that have a route for the request's host. One that is kept off its listener or scheme does not count.
func rulesIn(verdict routing.Verdict) map[rule]bool {
	rules := map[rule]bool{}
	add := func(c routing.Candidate) { rules[rule{c.Route.Owner.ID, routeOf(c).Field}] = true }
	if verdict.Winner != nil {
		add(*verdict.Winner)
	}
	for _, loser := range verdict.Losers {
		add(loser.Candidate)
	}
	for _, miss := range verdict.Misses {
		if miss.Mismatch != routing.OtherListener && miss.Mismatch != routing.OtherScheme {
			add(miss.Candidate)
		}
	}
	return rules
}

// fieldsFor returns the fields of an object that seem to be meant for a request's host and path. They need not be valid.
func fieldsFor(obj object.Object, r Request) []string {
	switch obj := obj.(type) {
	case *netv1.Ingress:
		return ingressFieldsFor(obj, r)
	case *gatewayv1.HTTPRoute, *gatewayv1.GRPCRoute:
		return routeFieldsFor(gatewayapi.RouteOf(obj), r)
	default:
		return nil
	}
}

func ingressFieldsFor(ingress *netv1.Ingress, r Request) (fields []string) {
	for i, rule := range ingress.Spec.Rules {
		if rule.HTTP == nil || !model.Covers(rule.Host, r.host) {
			continue
		}
		for j, entry := range rule.HTTP.Paths {
			kind, value := model.BytePath, entry.Path
			switch regex, isRegex := strings.CutPrefix(value, "/~"); {
			case ptr.Deref(entry.PathType, "") == netv1.PathTypeExact:
				kind = model.ExactPath
			case ptr.Deref(entry.PathType, "") == netv1.PathTypePrefix:
				kind = model.SegmentPath
			case isRegex:
				kind, value = model.RegexPath, regex
			}
			if seemsToMatch(kind, value, r.path) {
				fields = append(fields, fmt.Sprintf("spec.rules[%d].http.paths[%d]", i, j))
			}
		}
	}
	return fields
}

func routeFieldsFor(route *gatewayapi.Route, r Request) (fields []string) {
	hosts := slices.Concat(route.Hostnames, route.Aliases)
	if len(hosts) > 0 && !slices.ContainsFunc(hosts, func(host string) bool { return model.Covers(host, r.host) }) {
		return nil
	}
	kinds := map[gatewayv1.PathMatchType]model.PathKind{
		gatewayv1.PathMatchExact: model.ExactPath, gatewayv1.PathMatchPathPrefix: model.SegmentPath,
		gatewayv1.PathMatchRegularExpression: model.RegexPath,
	}
	owned := &model.Route{RouteSpec: &model.RouteSpec{Precedence: model.Precedence{Class: model.GatewayRule}}}
	for i, rule := range route.Rules {
		for j, match := range rule.Matches {
			path := ptr.Deref(match.Path, gatewayv1.HTTPPathMatch{})
			if seemsToMatch(kinds[ptr.Deref(path.Type, gatewayv1.PathMatchPathPrefix)], ptr.Deref(path.Value, "/"), r.path) {
				fields = append(fields, routing.Field(owned, model.Path{Position: model.PositionOf(i, j)}))
			}
		}
	}
	return fields
}

// seemsToMatch goes by the text in front of a regex that does not compile.
func seemsToMatch(kind model.PathKind, value, sent string) bool {
	switch kind {
	case model.RegexPath:
		value = strings.TrimPrefix(value, "^")
		if _, err := regexp.Compile(value); err != nil {
			end := strings.IndexAny(value, `\.+*?()|[]{}^$`)
			return strings.HasPrefix(sent, value[:max(end, 0)])
		}
	case model.SegmentPath:
		value = "/" + strings.Trim(normalise("/"+value), "/")
	default:
		value = normalise("/" + value)
	}
	_, matches := matchPath(model.Path{Kind: kind, Value: value}, sent)
	return matches
}
