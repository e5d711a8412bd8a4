package routing

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// Request is what Kong's router sees of a request.
type Request struct {
	TLS    bool
	Method string
	// Host has no port.
	Host string
	// ListenerPort is the port of Kong's that the request came to. It is 0 if that is not known, and then rules out no route.
	ListenerPort int
	// ServerName is the one that the client sent with TLS.
	ServerName string
	// Path is normalised, as by [model.NewPath].
	Path    string
	Headers http.Header
	Query   url.Values
}

// Mismatch is the first thing that keeps a route from matching a request.
type Mismatch string

// The mismatches, in the order in which they are looked for. The later one is the nearer miss.
const (
	OtherHost       Mismatch = "host"
	OtherPath       Mismatch = "path"
	UnknownRegex    Mismatch = "regex"
	OtherListener   Mismatch = "listener"
	OtherScheme     Mismatch = "scheme"
	OtherServerName Mismatch = "server name"
	OtherMethod     Mismatch = "method"
	OtherHeaders    Mismatch = "headers"
	OtherQuery      Mismatch = "query"
)

// mismatch is empty if Kong's router finds the entry to match the request.
func (t *table) mismatch(e *entry, r *Request) Mismatch {
	c := e.conditions
	if !matchesHost(e.hostAsWritten(), r.Host) {
		return OtherHost
	}
	matchesPath, known := matchesSentPath(t.patterns, t.flavor, e, r.Path)
	scheme := e.scheme
	switch {
	case !known && strings.HasPrefix(r.Path, e.stem):
		return UnknownRegex
	case !matchesPath:
		return OtherPath
	case slices.Contains(c.ExceptPorts, r.ListenerPort), slices.ContainsFunc(c.ExceptHosts, coversName(r.Host)):
		return OtherListener
	case t.flavor == kong.Expressions && scheme != bothSchemes && r.TLS != (scheme == secureOnly):
		return OtherScheme
	case len(c.SNIs) > 0 && (r.TLS || t.flavor == kong.Expressions) && !slices.ContainsFunc(c.SNIs, coversName(r.ServerName)):
		return OtherServerName
	case len(c.Methods) > 0 && !slices.Contains(c.Methods, r.Method), c.Preflight != "" && !r.isPreflightFor(c.Preflight):
		return OtherMethod
	case slices.ContainsFunc(c.Headers, func(f model.FieldMatch) bool { return r.hasHeader(f) && isForeign(t.patterns, f) }),
		slices.ContainsFunc(c.Query, func(f model.FieldMatch) bool { return r.Query.Has(f.Name) && isForeign(t.patterns, f) }):
		return UnknownRegex
	case slices.ContainsFunc(c.Headers, func(f model.FieldMatch) bool { return !t.matchesField(f, r.Headers.Values(f.Name)) }):
		return OtherHeaders
	case slices.ContainsFunc(c.Query, func(f model.FieldMatch) bool { return !t.matchesField(f, r.Query[f.Name]) }):
		return OtherQuery
	default:
		return ""
	}
}

// matchesSentPath knows that only the traditional router anchors every alternative of a regex. The others put "^" before the first.
func matchesSentPath(patterns *Memo, flavor kong.Flavor, e *entry, sent string) (matches, known bool) {
	if e.kind != model.RegexPath || flavor == kong.Traditional || !hasAlternatives(e.path.Value) {
		return patterns.matches(e, sent)
	}
	compiled := patterns.compile("^" + e.path.Value)
	return compiled != nil && compiled.MatchString(sent), compiled != nil
}

// isForeign reports whether a match has a regex in a dialect other than Go's.
func isForeign(patterns *Memo, field model.FieldMatch) bool {
	return slices.ContainsFunc(field.Values, func(v model.Value) bool { return v.Regex && patterns.compile(v.Text) == nil })
}

func (r *Request) hasHeader(field model.FieldMatch) bool { return r.Headers.Values(field.Name) != nil }

func (r *Request) isPreflightFor(method string) bool {
	return r.Method == http.MethodOptions && r.Headers.Get("Access-Control-Request-Method") == method
}

func coversName(name string) func(hostname string) bool {
	return func(hostname string) bool { return name != "" && matchesHost(hostname, name) }
}

// matchesHost takes a host as a route has it, which may have a wildcard at either end.
func matchesHost(pattern, name string) bool {
	if start, ok := strings.CutSuffix(pattern, "*"); ok {
		return strings.HasPrefix(name, start)
	}
	return model.Covers(pattern, name)
}

// matchesField reports whether the values of a header or query parameter satisfy a match. The
// expressions router wants that of all of them. The others want it of one, and ignore case.
func (t *table) matchesField(field model.FieldMatch, sent []string) bool {
	return slices.ContainsFunc(field.Values, func(wanted model.Value) bool {
		matches := func(value string) bool {
			text := wanted.Text
			if t.flavor != kong.Expressions {
				text, value = strings.ToLower(text), strings.ToLower(value)
			}
			if !wanted.Regex {
				return value == text
			}
			compiled := t.patterns.compile(text)
			return compiled != nil && compiled.MatchString(value)
		}
		if t.flavor != kong.Expressions {
			return slices.ContainsFunc(sent, matches)
		}
		return len(sent) > 0 && !slices.ContainsFunc(sent, func(value string) bool { return !matches(value) })
	})
}
