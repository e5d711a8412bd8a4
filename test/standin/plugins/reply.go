package plugins

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const contentTypeJSON = "application/json; charset=utf-8"

// Reply is an answer that the gateway gives itself.
type Reply struct {
	Status int
	Header http.Header
	// Message becomes a JSON body, or a gRPC status. Without one, Body is sent as it is.
	Message, Body string
}

// Error is a reply with a message, and headers as pairs of name and value.
func Error(status int, message string, headers ...string) *Reply {
	r := &Reply{Status: status, Message: message, Header: http.Header{}}
	for i := 0; i+1 < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

// Unexpected is the reply when a plugin fails.
func Unexpected() *Reply {
	return Error(http.StatusInternalServerError, "An unexpected error occurred")
}

// IsGRPC reports whether the request's content type is gRPC's.
func IsGRPC(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc")
}

var grpcStatuses = map[int]int{200: 0, 400: 3, 401: 16, 403: 7, 404: 5, 409: 6, 429: 8, 499: 1, 500: 13, 501: 12, 503: 14, 504: 4}

// Response renders the reply for a request.
func (r *Reply) Response(request *http.Request) *http.Response {
	response := &http.Response{StatusCode: r.Status, Header: http.Header{}}
	maps.Copy(response.Header, r.Header)
	body := []byte(r.Body)
	switch {
	case IsGRPC(request) && request.ProtoMajor == 2 && r.Header.Get("Content-Type") == "":
		code, known := grpcStatuses[r.Status]
		if !known {
			code = cmp.Or(grpcStatuses[r.Status/100*100], 2)
		}
		response.Header.Set("Content-Type", "application/grpc")
		response.Header.Set("Grpc-Status", strconv.Itoa(code))
		response.Header.Set("Grpc-Message", cmp.Or(r.Message, r.Body))
		body = nil
	case r.Message != "":
		response.Header.Set("Content-Type", contentTypeJSON)
		body, _ = json.Marshal(map[string]string{"message": r.Message})
	}
	setBody(response, body)
	return response
}

func setBody(response *http.Response, body []byte) {
	response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	response.Header.Set("Content-Length", strconv.Itoa(len(body)))
}

type termination struct {
	StatusCode  int    `json:"status_code"`
	Message     string `json:"message"`
	ContentType string `json:"content_type"`
	Body        string `json:"body"`
	Trigger     string `json:"trigger"`
}

var defaultMessages = map[int]string{
	401: "Unauthorized", 404: "Not found", 405: "Method not allowed",
	500: "An unexpected error occurred", 502: "Bad Gateway", 503: "Service unavailable",
}

func (t *termination) access(x *Exchange) *Reply {
	if t.Trigger != "" && x.Request.Header.Values(t.Trigger) == nil && !x.Request.URL.Query().Has(t.Trigger) {
		return nil
	}
	if t.Body != "" {
		return &Reply{Status: t.StatusCode, Body: t.Body, Header: http.Header{"Content-Type": {cmp.Or(t.ContentType, contentTypeJSON)}}}
	}
	return Error(t.StatusCode, cmp.Or(t.Message, defaultMessages[t.StatusCode]))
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
		u.Path, u.RawPath, u.RawQuery = x.Request.URL.Path, x.Request.URL.RawPath, x.Request.URL.RawQuery
		location = u.String()
	}
	return &Reply{Status: r.StatusCode, Body: "redirecting", Header: http.Header{"Location": {location}}}
}

func withoutDefaultPort(u *url.URL) string {
	return strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}
