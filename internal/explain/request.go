package explain

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// Request is what a client sends. [NewRequest] makes one.
type Request struct {
	url, method string
	secure      bool
	// isHTTP2 is true if the request is known to use HTTP/2.
	isHTTP2 bool
	// port is the one that the client connects to.
	port int
	// serverName is empty without TLS, and for an IP address.
	serverName string
	// authority is the Host header. hostPort is 0 if that has no port.
	authority, host string
	hostPort        int
	// rawPath is as it is sent, and path as Kong matches it.
	rawPath, path string
	rawQuery      string
	query         url.Values
	headers       http.Header
}

const grpcContentType = "application/grpc"

// schemes has the schemes of URLs, and whether each uses TLS.
var schemes = map[string]bool{"http": false, "https": true, "grpc": false, "grpcs": true, "ws": false, "wss": true}

// NewRequest returns the request for a URL. A Host among the headers replaces that of the URL, which stays the TLS server name.
// The schemes grpc and grpcs stand for a gRPC call. An empty method is GET, or POST for such a call.
func NewRequest(method, rawURL string, headers http.Header) (Request, error) {
	target, err := parseURL(rawURL)
	if err != nil {
		return Request{}, err
	}
	r := Request{
		url: rawURL, method: method, secure: schemes[target.Scheme], headers: http.Header{},
		authority: cmp.Or(headers.Get("Host"), target.Host), rawPath: cmp.Or(target.EscapedPath(), "/"), rawQuery: target.RawQuery,
	}
	r.path, r.query = normalise(r.rawPath), parseQuery(r.rawQuery)
	for name, values := range headers {
		r.headers[http.CanonicalHeaderKey(name)] = values
	}
	if strings.HasPrefix(target.Scheme, "grpc") {
		r.method, r.isHTTP2 = cmp.Or(method, http.MethodPost), true
		r.headers.Set("Content-Type", cmp.Or(r.headers.Get("Content-Type"), grpcContentType))
	}
	r.method = cmp.Or(r.method, http.MethodGet)
	if strings.Trim(r.method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-") != "" {
		return Request{}, fmt.Errorf("the method %q is not one that Kong takes: write it in capitals, as in POST", method)
	}

	_, r.port, err = splitAuthority(target.Host)
	if err != nil {
		return Request{}, fmt.Errorf("the URL %w", err)
	}
	r.host, r.hostPort, err = splitAuthority(r.authority)
	if err != nil {
		return Request{}, fmt.Errorf("the Host header %w", err)
	}
	r.port = cmp.Or(r.port, r.defaultPort())
	if r.secure && net.ParseIP(target.Hostname()) == nil {
		r.serverName = target.Hostname()
	}
	return r, nil
}

// parseURL never quotes the URL in an error, since it may hold a password.
func parseURL(text string) (*url.URL, error) {
	const example = "as in https://shop.example.com/cart"
	scheme, _, hasScheme := strings.Cut(text, "://")
	if _, known := schemes[strings.ToLower(scheme)]; !hasScheme || !known {
		return nil, errors.New("the URL must start with http://, https://, grpc://, grpcs://, ws:// or wss://, " + example)
	}
	target, err := url.Parse(text)
	switch {
	case err != nil && strings.Contains(text, "@"):
		return nil, errors.New("the URL is not valid")
	case err != nil:
		return nil, fmt.Errorf("the URL is not valid: %w", errors.Unwrap(err))
	case target.User != nil:
		return nil, errors.New("the URL has a user name: pass credentials in an Authorization header")
	case target.Hostname() == "":
		return nil, errors.New("the URL needs a host, " + example)
	}
	return target, nil
}

// splitAuthority returns the port 0 if there is none.
func splitAuthority(authority string) (host string, port int, err error) {
	parsed, err := url.Parse("//" + authority)
	if err != nil || parsed.Host != authority || parsed.Hostname() == "" || !httpguts.ValidHostHeader(authority) {
		return "", 0, errors.New("has no valid host name; write an international one in its xn-- form")
	}
	if strings.Contains(authority, "*") {
		return "", 0, errors.New(`has a "*" in its host: name one host that the wildcard covers`)
	}
	if parsed.Port() == "" {
		return strings.TrimSuffix(authority, ":"), 0, nil
	}
	number, err := strconv.ParseUint(parsed.Port(), 10, 16)
	if err != nil || number == 0 {
		return "", 0, errors.New("has a port that is not from 1 to 65535")
	}
	return strings.TrimSuffix(authority, ":"+parsed.Port()), int(number), nil
}

// parseQuery differs from [url.ParseQuery] as Kong does: it keeps a parameter with a semicolon or a bad escape.
func parseQuery(raw string) url.Values {
	unescape := func(text string) string {
		if plain, err := url.QueryUnescape(text); err == nil {
			return plain
		}
		return text
	}
	query := url.Values{}
	for parameter := range strings.SplitSeq(raw, "&") {
		if name, value, _ := strings.Cut(parameter, "="); name != "" {
			query.Add(unescape(name), unescape(value))
		}
	}
	return query
}

// ParseHeaders reads headers that are written as "Name: value". An error never quotes one, since it may hold a credential.
func ParseHeaders(lines []string) (http.Header, error) {
	headers := http.Header{}
	for i, line := range lines {
		name, value, hasColon := strings.Cut(line, ":")
		switch {
		case !hasColon || !httpguts.ValidHeaderFieldName(name):
			return nil, fmt.Errorf("header %d must be written as 'Name: value', with no space in the name", i+1)
		case !httpguts.ValidHeaderFieldValue(value):
			return nil, fmt.Errorf("the value of the header %s has a control character", name)
		}
		headers.Add(name, strings.TrimSpace(value))
	}
	if len(headers.Values("Host")) > 1 {
		return nil, errors.New("there can be only one Host header")
	}
	return headers, nil
}

func (r Request) defaultPort() int {
	if r.secure {
		return 443
	}
	return 80
}

func (r Request) isGRPC() bool {
	return strings.HasPrefix(r.headers.Get("Content-Type"), grpcContentType)
}

// has reports whether a header or a query parameter has that name. In the name of a header, Kong takes "_" for "-" too.
func (r Request) has(name string) bool {
	return r.query.Has(name) || r.headers.Values(name) != nil || r.headers.Values(strings.ReplaceAll(name, "_", "-")) != nil
}

// withQuery appends a query, unless it is empty.
func withQuery(path, query string) string {
	if query == "" {
		return path
	}
	return path + "?" + query
}
