package gateway

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source/gateway/filters"
)

// matchPlan is a match of an HTTPRoute or GRPCRoute, checked against what the router flavor can express.
type matchPlan struct {
	index int
	path  model.Path
	// methods has one item at most, and each of headers and query has exactly one value.
	methods        []string
	headers, query []model.FieldMatch
	rank           model.Rank
	// plugins are those that depend on the match.
	plugins []model.GeneratedPlugin
}

var pathKinds = map[gatewayv1.PathMatchType]model.PathKind{
	gatewayv1.PathMatchExact:             model.ExactPath,
	gatewayv1.PathMatchPathPrefix:        model.SegmentPath,
	gatewayv1.PathMatchRegularExpression: model.RegexPath,
}

func planMatch(at model.Position, spec gatewayapi.Match, set *filters.Set, of object.Kind, profile kong.Profile) (matchPlan, error) {
	written := ptr.Deref(spec.Path, gatewayv1.HTTPPathMatch{})
	kind, known := pathKinds[ptr.Deref(written.Type, gatewayv1.PathMatchPathPrefix)]
	if !known {
		return matchPlan{}, fmt.Errorf("the path type %s is not supported", *written.Type)
	}
	path, err := model.NewPath(kind, ptr.Deref(written.Value, "/"), profile.Flavor)
	if err != nil {
		return matchPlan{}, fmt.Errorf("path: %w", err)
	}

	if spec.InAnyService {
		path = model.Path{Kind: model.GRPCMethodPath, Value: spec.GRPCMethod}
	}
	path.Position = at

	m := matchPlan{index: int(at.Item), path: path}
	if method := ptr.Deref(spec.Method, ""); method != "" {
		m.methods = []string{string(method)}
	}
	// Of several matches for one name, the specification keeps the first.
	for _, h := range spec.Headers {
		if !slices.ContainsFunc(m.headers, func(earlier model.FieldMatch) bool { return strings.EqualFold(earlier.Name, string(h.Name)) }) {
			m.headers = append(m.headers, fieldMatch(h.Name, h.Value, ptr.Deref(h.Type, "") == gatewayv1.HeaderMatchRegularExpression))
		}
	}
	for _, q := range spec.QueryParams {
		m.query = append(m.query, fieldMatch(q.Name, q.Value, ptr.Deref(q.Type, "") == gatewayv1.QueryParamMatchRegularExpression))
	}
	if of == object.GRPCRoute {
		m.rank = model.GRPCRank(spec.GRPCService, spec.GRPCMethod, len(m.headers))
	} else {
		m.rank = model.HTTPRank(path, m.methods != nil, len(m.headers), len(m.query))
	}
	if set.RewritesPrefix() && kind == model.SegmentPath {
		capture, plugin := set.RewritePrefix(path.Value)
		m.path.Capture, m.plugins = capture, []model.GeneratedPlugin{plugin}
	}
	if err := m.check(profile); err != nil {
		return matchPlan{}, err
	}
	if profile.Flavor != kong.Expressions { // There the headers have no order, so matches that list them differently are equal.
		slices.SortFunc(m.headers, func(a, b model.FieldMatch) int { return strings.Compare(a.Name, b.Name) })
	}
	return m, nil
}

func fieldMatch(name gatewayv1.HTTPHeaderName, value string, regex bool) model.FieldMatch {
	return model.FieldMatch{Name: string(name), Values: []model.Value{{Text: value, Regex: regex}}}
}

var (
	queryNamePattern = regexp.MustCompile(`^\w+$`)
	upperCaseEscape  = regexp.MustCompile(`\\[A-Z]`)
)

func (m *matchPlan) check(profile kong.Profile) error {
	flavor := profile.Flavor
	for _, h := range m.headers {
		switch err := filters.CheckHeaderName(h.Name); {
		case err != nil:
			return err
		case flavor != kong.Expressions && strings.EqualFold(h.Name, "host"):
			return fmt.Errorf("the router flavor %s cannot match the header Host: use hostnames", flavor)
		case flavor != kong.Expressions && h.Values[0].Regex && upperCaseEscape.MatchString(h.Values[0].Text):
			return fmt.Errorf("header %s: the router flavor %s puts a regular expression in lower case, "+
				"which changes the meaning of this one", h.Name, flavor)
		}
	}
	for _, q := range m.query {
		switch {
		case flavor != kong.Expressions:
			return fmt.Errorf("the router flavor %s cannot match query parameters: that takes %s", flavor, kong.Expressions)
		case !profile.MatchesQueries():
			return fmt.Errorf("matching query parameters takes Kong 3.4.1 or later, not %s", profile.Version)
		case !queryNamePattern.MatchString(q.Name):
			return fmt.Errorf(`the query parameter %q has more than letters, digits and "_", which is all that Kong can match`, q.Name)
		}
	}
	for _, field := range slices.Concat(m.headers, m.query) {
		if !field.Values[0].Regex {
			continue
		}
		if err := model.CheckRegex(field.Values[0].Text, flavor); err != nil {
			return fmt.Errorf("the value for %s: %w", field.Name, err)
		}
	}
	return nil
}
