package routing

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
)

// example makes up a request that two entries both match. It may fail to, and a finding is given only if it does not.
func (t *table) example(a, b *entry, tls bool) (*Request, bool) {
	path := t.commonPath(a, b)
	// Entries with different exceptions are on different Gateways, which may have no port in common.
	own, theirs := a.conditions, b.conditions
	if !path.found || !isSubset(own.ExceptPorts, theirs.ExceptPorts) && !isSubset(theirs.ExceptPorts, own.ExceptPorts) {
		return nil, false
	}
	r := &Request{TLS: tls, Path: path.text, Method: exampleMethod(a, b), Headers: http.Header{}, Query: url.Values{}}
	for _, field := range slices.Concat(own.Headers, theirs.Headers) {
		r.Headers.Set(field.Name, t.exampleValue(field, own.Headers, theirs.Headers))
	}
	for _, field := range slices.Concat(own.Query, theirs.Query) {
		r.Query.Set(field.Name, t.exampleValue(field, own.Query, theirs.Query))
	}
	if preflight := cmp.Or(own.Preflight, theirs.Preflight); preflight != "" {
		r.Method = http.MethodOptions
		r.Headers.Set("Access-Control-Request-Method", preflight)
	}
	for _, r.Host = range exampleHosts(a, b) {
		r.ServerName = r.Host
		for _, e := range [...]*entry{a, b} {
			if len(e.conditions.SNIs) > 0 {
				r.ServerName = strings.Replace(e.conditions.SNIs[0], "*", "x", 1)
			}
		}
		if t.mismatch(a, r) == "" && t.mismatch(b, r) == "" {
			return r, true
		}
	}
	return nil, false
}

// needsTLS reports whether an example for two entries is an HTTPS request.
func (t *table) needsTLS(a, b *entry) bool {
	isSecure := func(e *entry) bool {
		return e.scheme == secureOnly || e.route.IsForTLSAlone() || len(e.conditions.SNIs) > 0
	}
	return a.scheme != plainOnly && b.scheme != plainOnly && (isSecure(a) || isSecure(b))
}

func exampleHosts(a, b *entry) (names []string) {
	for _, e := range [...]*entry{a, b} {
		if name := e.hostAsWritten(); name != "" {
			names = append(names, strings.Replace(name, "*", "any", 1))
		}
	}
	return append(names, "any.example")
}

func exampleMethod(a, b *entry) string {
	usual := http.MethodGet
	if a.route.IsGRPC() || b.route.IsGRPC() {
		usual = http.MethodPost
	}
	for _, method := range slices.Concat([]string{usual}, a.conditions.Methods, b.conditions.Methods) {
		if mayShare(a.conditions.Methods, []string{method}) && mayShare(b.conditions.Methods, []string{method}) {
			return method
		}
	}
	return usual
}

// exampleValue returns a value that satisfies what both lists want of a field, if it finds one.
func (t *table) exampleValue(field model.FieldMatch, a, b []model.FieldMatch) string {
	asRegex := func(fields []model.FieldMatch) string {
		wanted, _ := fieldNamed(fields, field.Name)
		var choices []string
		for _, value := range wanted.Values {
			if value.Regex {
				choices = append(choices, value.Text)
			} else {
				choices = append(choices, "^"+regexp.QuoteMeta(value.Text)+"$")
			}
		}
		return strings.Join(choices, "|")
	}
	return cmp.Or(t.patterns.commonText(asRegex(a), asRegex(b), "").text, field.Values[0].Text)
}

// describe writes a request for the owner of one entry.
// A host, path or value that only another namespace has written may be a secret, and is left out.
func (r *Request) describe(own, other *entry) string {
	shown := func(value string, among []model.FieldMatch, name string) string {
		field, _ := fieldNamed(among, name)
		if own.sharesNamespaceWith(other) || slices.Contains(field.Values, model.Value{Text: value}) {
			return value
		}
		return "..."
	}
	scheme, host, path := "http", r.Host, r.Path
	if r.TLS {
		scheme = "https"
	}
	if !own.sharesNamespaceWith(other) {
		if !coversHost(other, own) {
			host = "..." + strings.Trim(own.hostAsWritten(), "*.")
		}
		if len(other.stem) > len(own.stem) {
			path = own.stem + "..."
		}
	}
	text, separator := fmt.Sprintf("%s %s://%s%s", r.Method, scheme, host, path), "?"
	for _, name := range slices.Sorted(maps.Keys(r.Query)) {
		text += separator + name + "=" + url.QueryEscape(shown(r.Query.Get(name), own.conditions.Query, name))
		separator = "&"
	}
	separator = " with "
	for _, name := range slices.Sorted(maps.Keys(r.Headers)) {
		text += separator + name + ": " + shown(r.Headers.Get(name), own.conditions.Headers, name)
		separator = " and "
	}
	return text
}

func (e *entry) sharesNamespaceWith(other *entry) bool {
	return e.route.Owner.ID.Namespace == other.route.Owner.ID.Namespace
}
