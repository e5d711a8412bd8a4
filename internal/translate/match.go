package translate

import (
	"maps"
	"slices"
	"strings"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/kongconfig"
)

// match is the requests that a route of an Ingress takes: those that satisfy one item of each list that is not empty.
type match struct {
	hosts, methods, snis []string
	paths                []pathMatch
	headers              map[string][]string
}

func (m match) applyTo(r *kong.Route, flavor kongconfig.Flavor) {
	if flavor == kongconfig.Expressions {
		expr := m.expression()
		if len(r.Protocols) == 1 && !strings.HasSuffix(*r.Protocols[0], "s") { // Only such a route matches by scheme.
			expr = expression.And(expr, expression.AnyPort)
		}
		r.Expression, r.Priority = new(string(expr)), new(m.priority())
		return
	}
	var paths []string
	for _, path := range m.paths {
		paths = append(paths, path.traditional()...)
	}
	r.Hosts, r.Paths, r.Methods, r.SNIs, r.Headers = pointers(m.hosts), pointers(paths), pointers(m.methods), pointers(m.snis), m.headers
}

func (m match) expression() expression.Expr {
	var headers []expression.Expr
	for _, name := range slices.Sorted(maps.Keys(m.headers)) {
		headers = append(headers, expression.AnyOf(m.headers[name], func(value string) expression.Expr {
			if regex, ok := strings.CutPrefix(value, annotations.HeaderRegexPrefix); ok {
				return expression.Header(name).Matches(regex)
			}
			return expression.Header(name).Equals(value)
		}))
	}
	return expression.And(
		expression.AnyOf(m.hosts, hostExpression),
		expression.AnyOf(m.paths, pathMatch.expression),
		expression.And(headers...),
		expression.AnyOf(m.methods, expression.Method.Equals),
		expression.AnyOf(m.snis, expression.SNI.Equals),
	)
}

func hostExpression(host string) expression.Expr {
	if suffix, ok := strings.CutPrefix(host, "*"); ok {
		return expression.Host.HasSuffix(suffix)
	}
	if prefix, ok := strings.CutSuffix(host, "*"); ok {
		return expression.Host.HasPrefix(prefix)
	}
	return expression.Host.Equals(host)
}

// priority gives the numbers that KIC gives, so that overlapping routes keep their
// order. From the highest bits down: being an Ingress, the kinds of condition, the
// headers, having exact hosts only, having a path that is no plain prefix, and the longest path.
func (m match) priority() uint64 {
	var kinds, exactHosts, typedPath, longest int
	for _, count := range []int{len(m.paths), len(m.hosts), len(m.headers), len(m.methods), len(m.snis)} {
		kinds += min(count, 1)
	}
	if len(m.hosts) > 0 && !slices.ContainsFunc(m.hosts, func(host string) bool { return strings.Contains(host, "*") }) {
		exactHosts = 1
	}
	for _, path := range m.paths {
		length := len(path.value)
		if path.kind == segmentPath && path.value != "/" {
			length++
		}
		if longest = max(longest, length); path.kind != bytePath {
			typedPath = 1
		}
	}
	return 3<<44 | uint64(kinds)<<41 | uint64(min(len(m.headers), 255))<<33 | uint64(exactHosts)<<32 | uint64(typedPath)<<16 | uint64(min(longest, 1<<16-1))
}

// dropBadHeaderRegexes removes the header matches that Kong would refuse, and returns them as problems.
func dropBadHeaderRegexes(settings *annotations.Route, flavor kongconfig.Flavor) (problems []annotations.Problem) {
	for name, values := range settings.Headers {
		for _, value := range values {
			regex, ok := strings.CutPrefix(value, annotations.HeaderRegexPrefix)
			if !ok {
				continue
			}
			if err := checkRegex(regex, flavor); err != nil {
				problems = append(problems, annotations.Problem{Key: annotations.HeadersPrefix + name, Cause: "has a bad value: " + err.Error(), Protective: true})
				delete(settings.Headers, name)
			}
		}
	}
	return problems
}
