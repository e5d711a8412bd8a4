package plugins

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const allowOrigin = "Access-Control-Allow-Origin"

type cors struct {
	Origins           []string `json:"origins"`
	Headers           []string `json:"headers"`
	ExposedHeaders    []string `json:"exposed_headers"`
	Methods           []string `json:"methods"`
	MaxAge            *float64 `json:"max_age"`
	Credentials       bool     `json:"credentials"`
	PrivateNetwork    bool     `json:"private_network"`
	PreflightContinue bool     `json:"preflight_continue"`
}

func (c *cors) access(x *Exchange) *Reply {
	asked := x.Request.Header
	x.preflight = x.Request.Method == http.MethodOptions && asked.Get("Origin") != "" && asked.Get("Access-Control-Request-Method") != ""
	if !x.preflight || c.PreflightContinue {
		return nil
	}
	h := http.Header{}
	c.allow(asked.Get("Origin"), h)
	if headers := cmp.Or(strings.Join(c.Headers, ","), asked.Get("Access-Control-Request-Headers")); headers != "" {
		h.Set("Access-Control-Allow-Headers", headers)
	}
	h.Set("Access-Control-Allow-Methods", strings.Join(c.Methods, ","))
	if c.MaxAge != nil {
		h.Set("Access-Control-Max-Age", fmt.Sprintf("%.14g", *c.MaxAge))
	}
	if c.PrivateNetwork && asked.Get("Access-Control-Request-Private-Network") == "true" {
		h.Set("Access-Control-Allow-Private-Network", "true")
	}
	return &Reply{Status: http.StatusOK, Header: h}
}

func (c *cors) filter(x *Exchange, response *http.Response) {
	if x.preflight {
		return
	}
	c.allow(x.Request.Header.Get("Origin"), response.Header)
	if len(c.ExposedHeaders) > 0 {
		response.Header.Set("Access-Control-Expose-Headers", strings.Join(c.ExposedHeaders, ","))
	}
}

// plainOrigin tells a literal origin from a regex.
var plainOrigin = regexp.MustCompile(`^[A-Za-z0-9.:/-]+$`)

func (c *cors) allow(origin string, h http.Header) {
	everyone := len(c.Origins) == 0 || slices.Contains(c.Origins, "*")
	if !everyone || len(c.Origins) > 1 || c.Credentials && origin != "" {
		h.Add("Vary", "Origin")
	}
	normal, host := normalizeOrigin(origin)
	switch {
	case everyone && c.Credentials && origin != "":
		h.Set(allowOrigin, origin)
	case everyone:
		h.Set(allowOrigin, "*")
		return
	case len(c.Origins) == 1 && plainOrigin.MatchString(c.Origins[0]):
		h.Set(allowOrigin, c.Origins[0]) // Whoever asks: the browser does the comparing.
	case origin != "" && slices.ContainsFunc(c.Origins, func(entry string) bool { return originMatches(entry, normal, host) }):
		h.Set(allowOrigin, normal)
	default:
		h.Del(allowOrigin)
	}
	if c.Credentials {
		h.Set("Access-Control-Allow-Credentials", "true")
	}
}

func originMatches(entry, origin, host string) bool {
	if plainOrigin.MatchString(entry) {
		normal, _ := normalizeOrigin(entry)
		return normal == origin
	}
	if !strings.Contains(entry, ":") {
		origin = host
	}
	matched, err := regexp.MatchString("^(?:"+entry+"$)", origin)
	return err == nil && matched
}

func normalizeOrigin(origin string) (normal, host string) {
	u, err := url.Parse(origin)
	if err != nil || u.Host == "" {
		return origin, origin
	}
	return u.Scheme + "://" + withoutDefaultPort(u), u.Hostname()
}
