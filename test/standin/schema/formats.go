package schema

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/refgate/refgate/test/standin/router"
)

// Each rule here returns Kong's message for a bad string, or "".

// matching makes a rule of a pattern. A %s in the message stands for the value.
func matching(pattern, message string) func(string) string {
	re := regexp.MustCompile(pattern)
	return func(s string) string {
		if re.MatchString(s) {
			return ""
		}
		return strings.Replace(message, "%s", s, 1)
	}
}

var (
	validUUID   = matching(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`, "expected a valid UUID")
	validName   = matching(`^[\w.~\x{80}-\x{10FFFF}-]+$`, "invalid value '%s': the only accepted ascii characters are alphanumerics or ., -, _, and ~")
	validTag    = matching(`^[^,/\x00-\x1F\x7F]+$`, "invalid tag '%s': expected printable ascii (except `,` and `/`) or valid utf-8 sequences")
	validMethod = matching(`^[A-Z]+$`, "invalid value: %s")
	validHeader = matching(`^[\w-]+$`, "bad header name '%s', allowed characters are A-Z, a-z, 0-9, '_', and '-'")
	validCookie = matching(`^[!#$%&'*+.^\x60|~\w-]+$`, "bad cookie name '%s'")
	validPair   = matching(`(?s)^[^:]+:`, "invalid value: %s")
	rfc3986Path = matching(`^/[\w.~/%:@!$&'()*+,;=-]*$`, "invalid path: '%s' (characters outside of the reserved list of RFC 3986 found)")

	hostName   = regexp.MustCompile(`^([\w-]*\w\.)*[\w-]*\w\.?$`)
	dottedQuad = regexp.MustCompile(`^\d+\.\d+\.\d+\.\d+$`)
	escape     = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	pcreOnly   = regexp.MustCompile(`\(\?(<?[=!]|>)`)
	backRef    = regexp.MustCompile(`\\[1-9]`)
)

// IsUUID reports whether s is a UUID in its canonical form.
func IsUUID(s string) bool { return validUUID(s) == "" }

// Address is a host name or an IP address, with or without a port.
type Address struct {
	Host string
	// Port is empty when there is none.
	Port string
	IsIP bool
}

// ParseAddress reads an address as Kong does: an IPv6 address has a port only after brackets.
func ParseAddress(s string) (Address, bool) {
	a := Address{Host: s}
	if colon := strings.LastIndexByte(s, ':'); strings.Count(s, ":") == 1 || strings.Contains(s, "]:") {
		a.Host, a.Port = s[:colon], s[colon+1:]
		if _, err := strconv.ParseUint(a.Port, 10, 16); err != nil {
			return a, false
		}
	}
	if strings.Contains(a.Host, ":") || dottedQuad.MatchString(a.Host) {
		a.Host, a.IsIP = strings.TrimSuffix(strings.TrimPrefix(a.Host, "["), "]"), true
		_, err := netip.ParseAddr(a.Host)
		return a, err == nil
	}
	return a, hostName.MatchString(a.Host)
}

func validHostPort(s string) string {
	_, ok := ParseAddress(s)
	return unless(ok, "invalid hostname: "+s)
}

func validHost(s string) string {
	a, ok := ParseAddress(s)
	if !ok {
		return "invalid value: " + s
	}
	return unless(a.Port == "", "must not have a port")
}

func validSNI(s string) string {
	if a, ok := ParseAddress(s); ok && a.IsIP {
		return "must not be an IP"
	}
	return validHost(s)
}

func validWildcardSNI(s string) string {
	switch star := strings.IndexByte(s, '*'); {
	case star > 0 && star < len(s)-1:
		return "wildcard must be leftmost or rightmost character"
	case strings.Count(s, "*") > 1:
		return "only one wildcard must be specified"
	}
	return validSNI(strings.Replace(s, "*", "wildcard", 1))
}

func validRouteHost(s string) string {
	switch stars := strings.Count(s, "*"); {
	case stars > 1:
		return "invalid wildcard: must have at most one wildcard"
	case stars == 1 && !strings.HasPrefix(s, "*.") && !strings.HasSuffix(s, ".*"):
		return "invalid wildcard: must be placed at leftmost or rightmost label"
	}
	return validHostPort(strings.Replace(s, "*", "wildcard", 1))
}

func validUpstreamName(s string) string {
	var why string
	switch a, ok := ParseAddress(s); {
	case !ok:
		why = "must be a valid hostname"
	case a.IsIP:
		why = "no ip addresses allowed"
	case a.Port != "":
		why = "no port allowed"
	default:
		return ""
	}
	return fmt.Sprintf("Invalid name ('%s'); %s", s, why)
}

func validTarget(s string) string {
	_, ok := ParseAddress(s)
	return unless(ok, "Invalid target ('"+s+"'); not a valid hostname or ip address")
}

func validIPOrCIDR(s string) string {
	_, addrErr := netip.ParseAddr(s)
	_, prefixErr := netip.ParsePrefix(s)
	return unless(addrErr == nil || prefixErr == nil, "invalid ip or cidr range: '"+s+"'")
}

func validURL(s string) string {
	u, err := url.Parse(s)
	switch {
	case err != nil:
		return "could not parse url"
	case u.Host == "":
		return "missing host in url"
	}
	return unless(u.Scheme != "", "missing scheme in url")
}

func validEscapes(path string) string {
	rest := escape.ReplaceAllString(path, "___")
	if i := strings.IndexByte(rest, '%'); i >= 0 {
		return fmt.Sprintf("invalid url-encoded value: '%s'", rest[i:min(i+3, len(rest))])
	}
	return ""
}

func noEmptySegments(path string) string {
	return unless(!strings.Contains(path, "//"), "must not have empty segments")
}

func path(name string) Field {
	return text(name).must(matching(`^/`, "should start with: /")).must(noEmptySegments).must(rfc3986Path).must(validEscapes)
}

func validRoutePath(s string) string {
	if pattern, ok := strings.CutPrefix(s, "~"); ok {
		return validPCRE(pattern)
	}
	if message := validEscapes(s); message != "" {
		return message
	}
	normal := router.Normalize(s)
	return unless(normal == s, "non-normalized path, consider use '"+normal+"' instead")
}

// validPCRE checks a pattern with Go's parser, after replacing the constructs that only PCRE has.
func validPCRE(pattern string) string {
	plain := backRef.ReplaceAllString(pcreOnly.ReplaceAllString(pattern, "(?:"), "x")
	if _, err := syntax.Parse(plain, syntax.Perl); err != nil {
		return fmt.Sprintf("invalid regex: '%s' (%v)", pattern, err)
	}
	return ""
}
