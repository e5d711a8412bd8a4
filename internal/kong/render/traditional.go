package render

import (
	"regexp"
	"strings"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/model"
)

// setTraditionalMatch writes a match for the two traditional routers. They have no way to
// say a scheme, a query or an exception, and the sources have told the owners where that matters.
func setTraditionalMatch(entity *gokong.Route, match model.Match) {
	switch m := match.(type) {
	case *model.RequestMatch:
		var paths []string
		for _, path := range m.Paths {
			paths = append(paths, traditionalPaths(path, *entity.Name)...)
		}
		c := m.Conditions()
		entity.Hosts, entity.Paths = pointers(m.Hosts), pointers(paths)
		entity.Methods, entity.SNIs, entity.Headers = pointers(c.Methods), pointers(c.SNIs), traditionalHeaders(c.Headers)
	case *model.StreamMatch:
		entity.SNIs = pointers(m.SNIs)
		entity.Destinations = each(m.Ports, func(port int) *gokong.CIDRPort { return &gokong.CIDRPort{Port: &port} })
	}
}

// traditionalPaths returns the entries of a route's paths that together match p.
func traditionalPaths(p model.Path, route string) []string {
	asRegex := func(regex string) string {
		if p.Marked {
			return "~" + regex + mark(route)
		}
		return "~" + regex
	}
	asExact := func(text string) string { return asRegex(regexp.QuoteMeta(text) + "$") }
	asPrefix := func(text string) string {
		if p.Promoted {
			return asRegex(regexp.QuoteMeta(text))
		}
		return text
	}
	if regex, ok := p.Regex(); ok {
		return []string{asRegex(regex)}
	}
	switch {
	case p.Kind == model.ExactPath:
		return []string{asExact(p.Value)}
	case p.Kind == model.SegmentPath && p.Value != "/":
		return []string{asPrefix(p.Value + "/"), asExact(p.Value)}
	default:
		return []string{asPrefix(p.Value)}
	}
}

// mark returns a regex that matches the empty text, and that no other route has.
func mark(route string) string { return "(?:" + model.ShortHash(route) + "){0}" }

func traditionalHeaders(headers []model.FieldMatch) map[string][]string {
	if len(headers) == 0 {
		return nil
	}
	out := make(map[string][]string, len(headers))
	for _, h := range headers {
		out[h.Name] = each(h.Values, traditionalHeaderValue)
	}
	return out
}

// regexMark starts a header's value that is a regular expression.
const regexMark = "~*"

func traditionalHeaderValue(v model.Value) string {
	switch {
	case v.Regex:
		return regexMark + v.Text
	case strings.HasPrefix(v.Text, regexMark): // Kong would take this text for a regular expression.
		return regexMark + "^" + regexp.QuoteMeta(v.Text) + "$"
	default:
		return v.Text
	}
}
