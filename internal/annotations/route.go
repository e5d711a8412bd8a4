package annotations

import (
	"cmp"
	"maps"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Route is what the annotations of an Ingress or other route ask for. A zero field is unset.
type Route struct {
	StripPath, PreserveHost             *bool
	RequestBuffering, ResponseBuffering *bool
	// Protocols is sorted, and is a combination that Kong accepts.
	Protocols    []string
	RedirectCode int
	Methods      []string
	SNIs         []string
	HostAliases  []string
	// Headers maps a name to the values that match. One that starts with HeaderRegexPrefix is a regex.
	Headers       map[string][]string
	RegexPriority *int
	PathHandling  string
	RegexPrefix   string
	// Rewrite is a request-transformer template for the path.
	Rewrite string
}

// HeaderRegexPrefix marks a header value as a regular expression.
const HeaderRegexPrefix = "~*"

var (
	httpProtocols   = []string{"grpc", "grpcs", "http", "https"}
	streamProtocols = []string{"tcp", "tls", "tls_passthrough", "udp"}

	methodPattern     = regexp.MustCompile(`^[A-Z]+$`)
	hostPattern       = regexp.MustCompile(`^[A-Za-z0-9_]([A-Za-z0-9_-]*[A-Za-z0-9_])?(\.[A-Za-z0-9_]([A-Za-z0-9_-]*[A-Za-z0-9_])?)*$`)
	headerNamePattern = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
)

// ParseRoute reads the annotations of a route that carries HTTP or gRPC.
func ParseRoute(values map[string]string) (Route, []Problem) {
	p := parser{values: values}
	r := Route{
		StripPath:         p.boolean(StripPath),
		PreserveHost:      p.boolean(PreserveHost),
		RequestBuffering:  p.boolean(RequestBuffering),
		ResponseBuffering: p.boolean(ResponseBuffering),
		Protocols:         p.protocols(),
		Methods:           allOrNone(p.list(Methods, strings.ToUpper, methodPattern.MatchString, "an HTTP method")),
		SNIs:              allOrNone(p.list(SNIs, strings.ToLower, IsServerName, "a DNS name without a wildcard")),
		Headers:           p.headers(),
		RegexPriority:     p.integer(RegexPriority, math.MinInt32, math.MaxInt32),
		PathHandling:      p.oneOf(PathHandling, "v0", "v1"),
		RegexPrefix:       cmp.Or(p.text(RegexPrefix), "/~"),
		Rewrite:           p.rewrite(),
	}
	// Kong compares a host as it is written, and clients send no capitals.
	r.HostAliases, _ = p.list(HostAliases, strings.ToLower, isHostAlias, `a host name, which may start with "*." or end with ".*"`)
	r.RedirectCode, _ = strconv.Atoi(p.oneOf(RedirectCode, "426", "301", "302", "307", "308"))
	if p.exactlyTrue(ForceSSLRedirect) {
		r.RedirectCode = cmp.Or(r.RedirectCode, 302)
		if r.Protocols == nil {
			r.Protocols = []string{"https"}
		}
	}

	if r.IsGRPC() && r.Methods != nil {
		p.reject(Methods, "cannot apply to a gRPC route")
		r.Methods = nil
	}
	if r.SNIs != nil && r.Protocols != nil && !slices.Contains(r.Protocols, "https") && !slices.Contains(r.Protocols, "grpcs") {
		p.reject(SNIs, "needs https or grpcs in %s", Protocols)
		r.SNIs = nil
	}
	return r, p.problems
}

// IsGRPC reports whether the route is for gRPC only.
func (r *Route) IsGRPC() bool {
	return len(r.Protocols) > 0 && strings.HasPrefix(r.Protocols[0], "grpc")
}

func allOrNone(items []string, allValid bool) []string {
	if !allValid {
		return nil
	}
	return items
}

func (p *parser) protocols() []string {
	isHTTP := func(protocol string) bool { return slices.Contains(httpProtocols, protocol) }
	protocols := allOrNone(p.list(Protocols, strings.ToLower, isHTTP, "one of "+strings.Join(httpProtocols, ", ")))
	slices.Sort(protocols)
	// The list is sorted, so it is all gRPC or all HTTP if its first and last items start with the same letter.
	if len(protocols) == 0 || protocols[0][0] == protocols[len(protocols)-1][0] {
		return protocols
	}
	// Kong refuses a route that mixes HTTP and gRPC protocols. An HTTP route carries gRPC too, so a mix becomes HTTP.
	// If the mix has only the two TLS protocols, the route stays TLS only.
	if slices.Equal(protocols, []string{"grpcs", "https"}) {
		return []string{"https"}
	}
	return []string{"http", "https"}
}

func (p *parser) headers() (headers map[string][]string) {
	var keys []string
	for key := range maps.Keys(p.values) {
		if strings.HasPrefix(key, HeadersPrefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		name := strings.TrimPrefix(key, HeadersPrefix)
		values := split(p.values[key], cmp.Or(p.values[HeadersSeparator], ","))
		switch {
		case !headerNamePattern.MatchString(name):
			p.reject(key, `names a header that Kong cannot match: it allows letters, digits, "-" and "_"`)
		case strings.EqualFold(name, "host"):
			p.reject(key, "cannot match Host: use the rule's host or %s", HostAliases)
		case len(values) == 0:
			p.reject(key, "has no value")
		default:
			if headers == nil {
				headers = map[string][]string{}
			}
			headers[name] = values
		}
	}
	return headers
}

// IsServerName reports whether name can be a TLS server name, which an IP address cannot.
func IsServerName(name string) bool {
	_, err := netip.ParseAddr(name)
	return err != nil && len(name) <= 253 && hostPattern.MatchString(name)
}

func isHostAlias(host string) bool {
	rest, wild := strings.CutPrefix(host, "*.")
	if !wild {
		rest = strings.TrimSuffix(host, ".*")
	}
	return len(host) <= 253 && hostPattern.MatchString(rest)
}
