package translate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/filters"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// requestMatch is a match of an HTTPRoute or GRPCRoute, checked against what the router flavor can express.
type requestMatch struct {
	index          int
	path           pathMatch
	method         string
	headers, query []valueMatch
	// rank is the match's part of a route's priority.
	rank uint64
	// plugins are those that depend on the match.
	plugins []filters.Plugin
}

type valueMatch struct {
	name, value string
	regex       bool
}

var pathKinds = map[gatewayv1.PathMatchType]pathKind{
	gatewayv1.PathMatchExact:             exactPath,
	gatewayv1.PathMatchPathPrefix:        segmentPath,
	gatewayv1.PathMatchRegularExpression: regexPath,
}

func planMatch(index int, spec gatewayapi.Match, set *filters.Set, of object.Kind, flavor kongconfig.Flavor) (m requestMatch, err error) {
	m = requestMatch{index: index, method: string(ptr.Deref(spec.Method, ""))}
	path := ptr.Deref(spec.Path, gatewayv1.HTTPPathMatch{})
	kind, known := pathKinds[ptr.Deref(path.Type, gatewayv1.PathMatchPathPrefix)]
	if !known {
		return m, fmt.Errorf("the path type %s is not supported", *path.Type)
	}
	if m.path, err = newPathMatch(kind, ptr.Deref(path.Value, "/"), flavor); err != nil {
		return m, fmt.Errorf("path: %w", err)
	}
	// Of several matches for one name, the specification keeps the first.
	for _, h := range spec.Headers {
		if !slices.ContainsFunc(m.headers, func(v valueMatch) bool { return strings.EqualFold(v.name, string(h.Name)) }) {
			m.headers = append(m.headers, valueMatch{string(h.Name), h.Value, ptr.Deref(h.Type, "") == gatewayv1.HeaderMatchRegularExpression})
		}
	}
	for _, q := range spec.QueryParams {
		m.query = append(m.query, valueMatch{string(q.Name), q.Value, ptr.Deref(q.Type, "") == gatewayv1.QueryParamMatchRegularExpression})
	}
	if m.rank = m.httpRank(); of == object.GRPCRoute {
		m.rank = field(len(spec.GRPCService), 9, 26) | field(len(spec.GRPCMethod), 9, 17) | field(len(m.headers), 5, 12)
	}
	if set.RewritesPrefix() && kind == segmentPath {
		regex, plugin := set.RewritePrefix(m.path.value)
		m.path, m.plugins = pathMatch{regexPath, regex}, []filters.Plugin{plugin}
	}
	return m, m.check(flavor)
}

var (
	queryNamePattern = regexp.MustCompile(`^\w+$`)
	upperCaseEscape  = regexp.MustCompile(`\\[A-Z]`)
)

func (m requestMatch) check(flavor kongconfig.Flavor) error {
	for _, h := range m.headers {
		switch err := filters.CheckHeaderName(h.name); {
		case err != nil:
			return err
		case flavor != kongconfig.Expressions && strings.EqualFold(h.name, "host"):
			return fmt.Errorf("the router flavor %s cannot match the header Host: use hostnames", flavor)
		case flavor != kongconfig.Expressions && h.regex && upperCaseEscape.MatchString(h.value):
			return fmt.Errorf("header %s: the router flavor %s puts a regular expression in lower case, which changes the meaning of this one", h.name, flavor)
		}
	}
	for _, q := range m.query {
		switch {
		case flavor != kongconfig.Expressions:
			return fmt.Errorf("the router flavor %s cannot match query parameters: that takes %s", flavor, kongconfig.Expressions)
		case !queryNamePattern.MatchString(q.name):
			return fmt.Errorf(`the query parameter %q has more than letters, digits and "_", which is all that Kong can match`, q.name)
		}
	}
	for _, v := range slices.Concat(m.headers, m.query) {
		if err := checkRegex(v.value, flavor); v.regex && err != nil {
			return fmt.Errorf("the value for %s: %w", v.name, err)
		}
	}
	return nil
}

// A priority has the specification's precedence, in the layout that KIC has. From the
// highest bits down: not being an Ingress, which goes first; an exact hostname; the
// hostname's length; the rank of the match; and 12 bits for the order among equals.
const (
	gatewayRouteBand = 2 << 44
	lastTie          = 1<<12 - 1
)

func (m requestMatch) httpRank() uint64 {
	return flag(m.path.kind == exactPath, 34) | flag(m.path.kind == regexPath, 33) | field(max(len(m.path.value)-1, 0), 10, 23) |
		flag(m.method != "", 22) | field(len(m.headers), 5, 17) | field(len(m.query), 5, 12)
}

// tie is what routes have in common when only their order tells them apart.
type tie struct {
	host string
	rank uint64
}

// priority puts a route after all the earlier ones that it ties with.
func (t *translator) priority(host string, rank uint64) *uint64 {
	earlier := t.gateways.ties[tie{host, rank}]
	t.gateways.ties[tie{host, rank}]++
	return new(gatewayRouteBand | flag(host != "" && host[0] != '*', 43) | field(len(host), 8, 35) | rank | (lastTie - min(earlier, lastTie)))
}

// field returns a count as that many bits at a position. One that does not fit becomes the largest that does.
func field(count, bits, position int) uint64 { return uint64(min(count, 1<<bits-1)) << position }

func flag(set bool, position int) uint64 {
	if set {
		return 1 << position
	}
	return 0
}

// expression has the path last, so that the captures are its own.
func (m requestMatch) expression() []expression.Expr {
	var terms []expression.Expr
	if m.method != "" {
		terms = append(terms, expression.Method.Equals(m.method))
	}
	for _, h := range m.headers {
		terms = append(terms, h.on(expression.Header(h.name)))
	}
	for _, q := range m.query {
		terms = append(terms, q.on(expression.Query(q.name)))
	}
	return append(terms, m.path.expression())
}

func (v valueMatch) on(f expression.Field) expression.Expr {
	if v.regex {
		return f.Matches(v.value)
	}
	return f.Equals(v.value)
}

// traditional returns the match without hosts. The annotations replace its method and headers, as in KIC.
func (m requestMatch) traditional(settings *annotations.Route) match {
	out := match{paths: []pathMatch{m.path}, methods: settings.Methods, snis: settings.SNIs, headers: settings.Headers}
	if out.methods == nil && m.method != "" {
		out.methods = []string{m.method}
	}
	if out.headers != nil || len(m.headers) == 0 {
		return out
	}
	out.headers = map[string][]string{}
	for _, h := range m.headers {
		value := h.value
		if h.regex {
			value = annotations.HeaderRegexPrefix + value
		} else if strings.HasPrefix(value, annotations.HeaderRegexPrefix) {
			value = annotations.HeaderRegexPrefix + "^" + regexp.QuoteMeta(value) + "$"
		}
		out.headers[h.name] = []string{value}
	}
	return out
}
