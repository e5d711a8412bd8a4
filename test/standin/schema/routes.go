package schema

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/expression"
	"github.com/refgate/refgate/test/standin/router"
)

// routes declares the route entity, whose rules depend on the flavor and on its protocols.
func routes(flavor string) *Entity {
	base := routeFields(flavor)
	withExpression := func(fields ...string) []string {
		if flavor == router.Expressions {
			return append(fields, "expression")
		}
		return fields
	}
	web := func(plain, secure string, matchOn ...string) Field {
		f := base
		if flavor != router.Expressions {
			f = f.with(forbid("'"+plain+"' or '"+secure+"'", "sources", "destinations")...)
		}
		return f.checked(needsCondition(
			condition{secure, withExpression(append(slices.Clip(matchOn), "snis")...)},
			condition{plain, withExpression(matchOn...)},
		))
	}
	http := web("http", "https", "methods", "hosts", "headers", "paths")
	grpc := web("grpc", "grpcs", "hosts", "headers", "paths").with(forbid("'grpc' or 'grpcs'", "methods")...).with(
		flag("strip_path", false).rule(func(v any) string {
			return unless(v == false, "cannot set 'strip_path' when 'protocols' is 'grpc' or 'grpcs'")
		}))
	endpoints := withExpression("sources", "destinations", "snis")
	stream := base.with(forbid("'tcp', 'tls', 'tls_passthrough' or 'udp'", "methods", "hosts", "paths", "headers")...).
		checked(needsCondition(condition{"tcp", endpoints}, condition{"tls", endpoints}, condition{"udp", endpoints},
			condition{"tls_passthrough", withExpression("snis")}))

	return &Entity{Name: "routes", EndpointKey: "name", record: base, variant: func(r Record) (*Field, *Problems) {
		switch protocols := asTexts(r["protocols"]); {
		case len(protocols) > 0 && router.IsStream(protocols[0]):
			return &stream, nil
		case len(protocols) > 0 && strings.HasPrefix(protocols[0], "grpc"):
			return &grpc, nil
		}
		return &http, nil
	}}
}

func routeFields(flavor string) Field {
	sni := validWildcardSNI
	if flavor == router.Traditional {
		sni = validSNI
	}
	endpoint := record("", text("ip").must(validIPOrCIDR), port("port")).checked(atLeastOneOf("ip", "port"))
	f := entity(
		name("name"),
		set("protocols", text("").oneOf(allProtocols...)).required().orList("http", "https").rule(notEmpty).rule(oneFamily),
		set("methods", text("").required().must(validMethod)),
		array("hosts", text("").required().must(validRouteHost)),
		array("paths", text("").required().must(matching(`^~?/`, "should start with: / (fixed path) or ~/ (regex path)")).
			must(noEmptySegments).must(validRoutePath)),
		mapOf("headers", text("").must(validHeader).must(func(s string) string {
			return unless(!strings.EqualFold(s, "host"), "cannot contain 'host' header, which must be specified in the 'hosts' attribute")
		}), texts("")),
		set("snis", text("").must(sni)),
		set("sources", endpoint), set("destinations", endpoint),
		integer("https_redirect_status_code").required().oneOf(426, 301, 302, 307, 308).or(426),
		integer("regex_priority").or(0),
		text("path_handling").oneOf("v0", "v1").or("v0"),
		flag("strip_path", true), flag("preserve_host", false),
		flag("request_buffering", true), flag("response_buffering", true),
		foreign("service", "services"),
	).checked(snisNeedTLS)
	if flavor == router.Expressions {
		f.Fields = append(f.Fields, text("expression"), integer("priority").required().between(0, 1<<46-1).or(0))
	}
	if flavor != router.Traditional {
		f = f.checked(whenValid(validExpression, slices.Concat(matchFields, []string{"protocols", "regex_priority"})...))
	}
	return f
}

// forbid declares fields that a route of some protocols must leave empty.
func forbid(protocols string, names ...string) []Field {
	fields := make([]Field, len(names))
	for i, name := range names {
		message := "cannot set '" + name + "' when 'protocols' is " + protocols
		fields[i] = Field{Name: name, rules: []func(any) string{func(v any) string { return unless(isEmpty(v), message) }}}
	}
	return fields
}

func oneFamily(value any) string {
	var used []string
	for _, family := range [][]string{{"http", "https"}, {"tcp", "tls", "udp"}, {"tls_passthrough"}, {"grpc", "grpcs"}} {
		if slices.ContainsFunc(asTexts(value), func(p string) bool { return slices.Contains(family, p) }) {
			used = append(used, "("+quoted(family)+")")
		}
	}
	return unless(len(used) < 2, "these sets are mutually exclusive: "+strings.Join(used, ", "))
}

// condition lists the fields of which a route with that protocol must set one.
type condition struct {
	protocol string
	fields   []string
}

// needsCondition applies the first condition whose protocol the route has.
func needsCondition(conditions ...condition) check {
	return always(func(r Record) string {
		for _, c := range conditions {
			if !slices.Contains(asTexts(r["protocols"]), c.protocol) {
				continue
			}
			if countSet(r, c.fields) > 0 {
				break
			}
			return "must set one of " + quoted(c.fields) + " when 'protocols' is '" + c.protocol + "'"
		}
		return ""
	})
}

func snisNeedTLS(r Record, p *Problems) {
	if isEmpty(r["snis"]) || p.Fields["snis"] != nil || p.Fields["protocols"] != nil {
		return
	}
	protocols, _ := AsList(r["protocols"])
	if !slices.ContainsFunc(protocols, is("grpcs", "https", "tls", "tls_passthrough")) {
		p.Field("snis").Message = "length must be 0"
		p.Field(EntityKey).Append("'snis' can only be set when 'protocols' is 'grpcs', 'https', 'tls' or 'tls_passthrough'")
	}
}

var matchFields = []string{"methods", "hosts", "paths", "headers", "snis", "sources", "destinations"}

func validExpression(r Record) string {
	const (
		failed   = "Router Expression failed validation: "
		withRest = " with 'methods', 'hosts', 'paths', 'headers', 'snis', 'sources' or 'destinations' simultaneously"
	)
	route := AsRoute(r)
	switch hasExpression, hasFields := route.Expression != "", countSet(r, matchFields) > 0; {
	case !hasExpression && !hasFields:
		return ""
	case hasExpression && hasFields:
		return failed + "cannot set 'expression'" + withRest
	case hasExpression && route.RegexPriority != 0:
		return failed + "cannot set 'regex_priority' with 'expression' simultaneously"
	case hasFields && route.Priority != 0:
		return failed + "cannot set 'priority'" + withRest
	}
	if _, err := expression.Parse(route.Source(), route.IsStream()); err != nil {
		return failed + err.Error()
	}
	return ""
}

// AsRoute reads the matching fields of a validated route.
func AsRoute(r Record) router.Route {
	route := router.Route{
		ID: asText(r["id"]), Protocols: asTexts(r["protocols"]),
		Methods: asTexts(r["methods"]), Hosts: asTexts(r["hosts"]), Paths: asTexts(r["paths"]), SNIs: asTexts(r["snis"]),
		Sources: endpoints(r["sources"]), Destinations: endpoints(r["destinations"]),
		RegexPriority: int64(asNumber(r["regex_priority"])),
		Expression:    asText(r["expression"]), Priority: uint64(asNumber(r["priority"])),
		StripPath: r["strip_path"] == true, PathHandling: asText(r["path_handling"]),
	}
	if headers, ok := AsRecord(r["headers"]); ok {
		route.Headers = map[string][]string{}
		for name, values := range headers {
			route.Headers[name] = asTexts(values)
		}
	}
	return route
}

func endpoints(value any) (all []router.Endpoint) {
	list, _ := AsList(value)
	for _, element := range list {
		r, _ := AsRecord(element)
		e := router.Endpoint{IP: asText(r["ip"])}
		if port, ok := r["port"].(float64); ok {
			e.Port = new(int(port))
		}
		all = append(all, e)
	}
	return all
}
