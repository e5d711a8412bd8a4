package router

import (
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/expression"
)

var deprecatedPort = regexp.MustCompile(`net\.port(\s*[=><!])`)

// Source is the route's condition in the expression language, whichever way the route states it.
func (r *Route) Source() string {
	source := r.Expression
	if source == "" {
		source = strings.Join(r.conditions(), " && ")
	}
	if !strings.Contains(source, "net.port") {
		return source
	}
	// Kong does this to the text, string literals included.
	return deprecatedPort.ReplaceAllString(source, "net.dst.port$1")
}

func (r *Route) conditions() []string {
	var all []string
	add := func(condition string) {
		if condition != "()" {
			all = append(all, condition)
		}
	}
	if len(r.SNIs) > 0 {
		secure := "https"
		if r.IsStream() {
			secure = "tls"
		}
		add("(net.protocol != " + quote(secure) + " || " + anyOf(r.SNIs, sniTest) + ")")
	}
	add(anyOf(r.Sources, func(e Endpoint) string { return e.test("net.src") }))
	add(anyOf(r.Destinations, func(e Endpoint) string { return e.test("net.dst") }))
	add(anyOf(r.Methods, func(m string) string { return "http.method == " + quote(m) }))
	add(anyOf(r.Hosts, hostTest))
	add(anyOf(r.Paths, pathTest))
	for _, name := range slices.Sorted(maps.Keys(r.Headers)) {
		// A header without values leaves "()", which is why Kong refuses it.
		all = append(all, anyOf(r.Headers[name], func(v string) string { return headerTest(name, v) }))
	}
	return all
}

func anyOf[T any](values []T, test func(T) string) string {
	tests := make([]string, len(values))
	for i, v := range values {
		tests[i] = test(v)
	}
	return "(" + strings.Join(tests, " || ") + ")"
}

func quote(s string) string {
	if !strings.Contains(s, `"#`) {
		return `r#"` + s + `"#`
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s) + `"`
}

func nameTest(field, name string) string {
	if suffix, ok := strings.CutPrefix(name, "*"); ok {
		return field + " =^ " + quote(suffix)
	}
	if prefix, ok := strings.CutSuffix(name, "*"); ok {
		return field + " ^= " + quote(prefix)
	}
	return field + " == " + quote(name)
}

func sniTest(sni string) string { return nameTest("tls.sni", strings.TrimSuffix(sni, ".")) }

func hostTest(hostPort string) string {
	host, port := expression.SplitHost(hostPort)
	if port == 0 {
		return nameTest("http.host", host)
	}
	return fmt.Sprintf("(%s && net.dst.port == %d)", nameTest("http.host", host), port)
}

func pathTest(path string) string {
	if isRegex(path) {
		return "http.path ~ " + quote("^"+strings.ReplaceAll(path[1:], "?<", "?P<"))
	}
	return "http.path ^= " + quote(path)
}

func headerTest(name, value string) string {
	op := "=="
	if pattern, ok := strings.CutPrefix(value, "~*"); ok {
		op, value = "~", pattern
	}
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	return fmt.Sprintf("any(lower(http.headers.%s)) %s %s", name, op, quote(strings.ToLower(value)))
}

func (e Endpoint) test(side string) string {
	var tests []string
	if network, err := netip.ParsePrefix(e.IP); err == nil {
		tests = append(tests, fmt.Sprintf("%s.ip in %s", side, network.Masked()))
	} else if e.IP != "" {
		tests = append(tests, fmt.Sprintf("%s.ip == %s", side, e.IP))
	}
	if e.Port != nil {
		tests = append(tests, fmt.Sprintf("%s.port == %d", side, *e.Port))
	}
	return "(" + strings.Join(tests, " && ") + ")"
}

// protocolCondition is what the expressions flavor appends to every route. A route that
// is for TLS alone gets none, so that it also takes plain requests and can refuse them.
func (r *Route) protocolCondition() string {
	if len(r.Protocols) == 1 && (r.Has("https") || r.Has("tls") || r.Has("tls_passthrough")) {
		return ""
	}
	return " && " + anyOf(r.Protocols, func(protocol string) string {
		return "net.protocol == " + quote(strings.Replace(protocol, "grpc", "http", 1))
	})
}
