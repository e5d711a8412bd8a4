package plugins

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/router"
)

type termination struct {
	StatusCode  int    `json:"status_code"`
	Message     string `json:"message"`
	ContentType string `json:"content_type"`
	Body        string `json:"body"`
	Trigger     string `json:"trigger"`
	Echo        bool   `json:"echo"`
}

func (t *termination) unmodelledOption() string { return nameIf(t.Echo, "echo") }

var defaultMessages = map[int]string{
	401: "Unauthorized", 404: "Not found", 405: "Method not allowed",
	500: "An unexpected error occurred", 502: "Bad Gateway", 503: "Service unavailable",
}

func (t *termination) access(x *Exchange) *Reply {
	if t.Trigger != "" && x.Request.Header.Values(t.Trigger) == nil && !x.Request.URL.Query().Has(t.Trigger) {
		return nil
	}
	if t.Body != "" {
		reply := &Reply{Status: t.StatusCode, Body: t.Body, Header: http.Header{}}
		if t.ContentType != "" {
			reply.Header.Set("Content-Type", withCharset(t.ContentType))
		}
		return reply
	}
	return Exit(t.StatusCode, cmp.Or(t.Message, defaultMessages[t.StatusCode]))
}

// withCharset does what nginx does to the common types of text.
func withCharset(contentType string) string {
	if slices.Contains([]string{"text/html", "text/plain", "text/xml"}, contentType) {
		return contentType + "; charset=UTF-8"
	}
	return contentType
}

type redirect struct {
	StatusCode       int    `json:"status_code"`
	Location         string `json:"location"`
	KeepIncomingPath bool   `json:"keep_incoming_path"`
}

func (r *redirect) access(x *Exchange) *Reply {
	location := r.Location
	if r.KeepIncomingPath {
		u, err := url.Parse(location)
		if err != nil {
			return Unexpected()
		}
		// Kong's URL library drops a default port when it writes the URL back.
		u.Host = withoutDefaultPort(u)
		path := router.Normalize(x.Request.URL.EscapedPath())
		u.RawPath, u.RawQuery = router.Escape(path), x.Request.URL.RawQuery
		u.Path, err = url.PathUnescape(u.RawPath)
		if err != nil {
			return Unexpected()
		}
		location = u.String()
	}
	return &Reply{Status: r.StatusCode, Body: "redirecting", Header: http.Header{"Location": {location}}}
}

func withoutDefaultPort(u *url.URL) string {
	return strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}
