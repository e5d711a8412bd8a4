package standin_test

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/test/standin"
)

// withPlugins starts a gateway with one route, r of service s, and top-level plugins.
func withPlugins(t *testing.T, plugins ...string) *standin.Gateway {
	t.Helper()
	g := start(t, standin.Options{}, map[string]string{"192.0.2.1:80": backend(t, echo("a"), nil)})
	load(t, g, `"services":[{"name":"s","host":"192.0.2.1","routes":[{"name":"r","paths":["~/(?<first>[a-z]*)(/.*)?"],"strip_path":false}]}],
		"consumers":[{"username":"guest"},
			{"username":"alice","keyauth_credentials":[{"key":"a"}],"acls":[{"group":"staff"}],"basicauth_credentials":[{"username":"al","password":"pw"}]},
			{"username":"bob","keyauth_credentials":[{"key":"b"}]}],
		"plugins":[`+strings.Join(plugins, ",")+`]`)
	return g
}

func TestKeyAuthAndACL(t *testing.T) {
	g := withPlugins(t, `{"name":"key-auth","config":{"hide_credentials":true}}`, `{"name":"acl","config":{"allow":["staff"]}}`)
	for path, want := range map[string]int{"/": 401, "/?apikey=wrong": 401, "/?apikey=a&apikey=a": 401, "/?apikey=b": 403, "/?apikey=a": 200} {
		assert.Equal(t, want, get(t, g, path).status, path)
	}
	seen := get(t, g, "/", "Apikey", "a", "X-Consumer-Username", "root").echoed(t).Header
	assert.Equal(t, []string{"alice"}, seen["X-Consumer-Username"])
	assert.Equal(t, []string{"staff"}, seen["X-Consumer-Groups"])
	assert.NotContains(t, seen, "Apikey")

	g = withPlugins(t, `{"name":"key-auth"}`, `{"name":"acl","config":{"deny":["staff"]}}`)
	assert.Equal(t, []int{403, 200}, []int{get(t, g, "/?apikey=a").status, get(t, g, "/?apikey=b").status})
	assert.Equal(t, 401, get(t, withPlugins(t, `{"name":"acl","config":{"deny":["staff"]}}`), "/").status)
}

func TestBasicAuthAndAlternatives(t *testing.T) {
	basic := func(pair string) string { return "Basic " + base64.StdEncoding.EncodeToString([]byte(pair)) }
	g := withPlugins(t, `{"name":"basic-auth"}`)
	assert.Equal(t, 200, get(t, g, "/", "Authorization", basic("al:pw")).status)
	refused := get(t, g, "/", "Authorization", basic("al:other"))
	assert.Equal(t, 401, refused.status)
	assert.Equal(t, `Basic realm="service"`, refused.header.Get("WWW-Authenticate"))

	g = withPlugins(t, `{"name":"basic-auth","config":{"anonymous":"guest"}}`, `{"name":"key-auth","config":{"anonymous":"guest"}}`)
	for want, headers := range map[string][]string{"guest": nil, "bob": {"Apikey", "b"}, "alice": {"Authorization", basic("al:pw")}} {
		assert.Equal(t, want, get(t, g, "/", headers...).echoed(t).Header.Get("X-Consumer-Username"))
	}
}

func TestTheMostSpecificInstanceWins(t *testing.T) {
	const r, s, c = `"route":"r",`, `"service":"s",`, `"consumer":"alice",`
	scopes := []string{r + s + c, r + c, s + c, r + s, c, r, s, ""}
	for i, want := range scopes {
		plugins := []string{`{"name":"key-auth"}`}
		for j, scope := range scopes {
			plugins = append(plugins, `{`+scope+`"enabled":`+asJSON(t, j >= i)+`,"name":"request-termination","config":{"body":`+asJSON(t, "on "+scope)+`}}`)
		}
		g := withPlugins(t, plugins...)
		assert.Equal(t, "on "+want, get(t, g, "/?apikey=a").body)
		if i == 0 {
			assert.Equal(t, "on "+r+s, get(t, g, "/?apikey=b").body)
			assert.Equal(t, 401, get(t, g, "/").status, "authentication runs first")
		}
	}
}

func TestTransformers(t *testing.T) {
	g := withPlugins(t, `{"name":"request-transformer","config":{"http_method":"PUT",
		"remove":{"headers":["gone"],"querystring":["drop"]},"rename":{"headers":["old:new"]},
		"replace":{"uri":"/new$(uri_captures[2])","headers":["host:inner.example","set:2","absent:2"]},
		"add":{"headers":["set:3","added:::4","empty:"],"querystring":["q:1"]},"append":{"headers":["more:2"]}}}`,
		`{"name":"response-transformer","config":{"rename":{"headers":["x-backend:x-from"]},"add":{"headers":["x-literal:$(1)"]}}}`)
	got := get(t, g, "/old/rest?drop=1", "Gone", "1", "Old", "1", "Set", "1", "More", "1")
	seen := got.echoed(t)
	assert.Equal(t, "PUT inner.example/new/rest?q=1", seen.Method+" "+seen.Host+seen.URI)
	for name, want := range map[string][]string{
		"Gone": nil, "Old": nil, "New": {"1"}, "Set": {"2"}, "Absent": nil, "Added": {"4"}, "Empty": nil, "More": {"1", "2"},
	} {
		assert.Equal(t, want, seen.Header[name], name)
	}
	assert.Equal(t, []string{"", "a", "$(1)"}, []string{got.header.Get("X-Backend"), got.header.Get("X-From"), got.header.Get("X-Literal")})
}

func TestTemplates(t *testing.T) {
	render := func(template string) answer {
		return get(t, withPlugins(t, `{"name":"request-transformer","config":{"add":{"headers":[`+asJSON(t, "out:"+template)+`]}}}`), "/abc?q=v", "X-In", "h")
	}
	for template, want := range map[string]string{
		`$(uri_captures.first) $(uri_captures["first"]) $(uri_captures[1])`: "abc abc abc",
		`$(headers["x-in"])$(headers.x_in)$(query_params.q)`:                "hhv",
		`a$(headers.absent)$(unset)b`:                                       "ab",
		`$(headers.absent or "x" .. query_params.q)`:                        "xv",
		`$("$")(headers.x_in) $("$")($("$")( $(`:                            "$(headers.x_in) $($( $(",
	} {
		assert.Equal(t, want, render(template).echoed(t).Header.Get("Out"), template)
	}
	for _, broken := range []string{`$(1 +)`, `$()`, `$("a" .. headers.absent)`, `$(absent.field)`} {
		assert.Equal(t, 500, render(broken).status, broken)
	}
	assert.Equal(t, 500, get(t, withPlugins(t, `{"name":"request-transformer","config":{"replace":{"uri":"$(uri_captures[1])"}}}`), "/abc").status)
}

func TestRedirectAnswersBeforeTermination(t *testing.T) {
	g := withPlugins(t, `{"name":"request-termination"}`, `{"name":"response-transformer","config":{"add":{"headers":["x-seen:1"]}}}`,
		`{"name":"redirect","config":{"location":"https://b.example:443/x","keep_incoming_path":true}}`)
	got := get(t, g, "/a/b?c=1")
	assert.Equal(t, 301, got.status)
	assert.Equal(t, "https://b.example/a/b?c=1", got.header.Get("Location"))
	assert.Equal(t, "1", got.header.Get("X-Seen"))
}

func TestCORS(t *testing.T) {
	g := withPlugins(t, `{"name":"cors","config":{"origins":["https://a.example","https://.*\\.b\\.example"],"methods":["PUT"],"max_age":60}}`)
	for origin, want := range map[string]string{"https://a.example:443": "https://a.example", "https://x.b.example": "https://x.b.example", "https://c.example": ""} {
		assert.Equal(t, want, get(t, g, "/", "Origin", origin).header.Get("Access-Control-Allow-Origin"))
	}
	preflight := do(t, &http.Transport{}, newRequest(t, http.MethodOptions, "http://"+g.HTTPAddr(), "", "Origin", "https://a.example", "Access-Control-Request-Method", "PUT"))
	assert.Equal(t, []string{"PUT", "60", ""},
		[]string{preflight.header.Get("Access-Control-Allow-Methods"), preflight.header.Get("Access-Control-Max-Age"), preflight.header.Get("X-Backend")})
}
