package expression_test

import (
	"net/http"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin/expression"
)

func TestEvaluate(t *testing.T) {
	request := &expression.Request{
		Protocol: "http", Method: "GET", Host: "a.example:81", Path: "/one/two/3",
		Source: netip.MustParseAddrPort("192.0.2.7:1000"), Destination: netip.MustParseAddrPort("127.0.0.1:8000"),
		Headers: http.Header{"X-Many": {"A", "b"}, "X-Odd": {"\"\\\t"}}, Query: url.Values{"empty": {""}},
	}
	for source, want := range map[string]bool{
		`http.method == "PUT" && http.method == "PUT" || http.method == "GET"`:   false,
		`(http.method == "PUT" && http.method == "PUT") || http.method == "GET"`: true,
		`http.host == "a.example" && net.dst.port == 81`:                         true,
		`http.path ^= "/one" && http.path =^ "3" && http.path contains "two"`:    true,
		`http.path ~ r#"two/\d{1,2}$"#`:                                          true,
		`http.path.segments.0_1 == "one/two" && http.path.segments.len == 3`:     true,
		`net.src.ip in 192.0.2.0/24 && net.dst.ip not in 192.0.2.0/24`:           true,
		`http.headers.x_odd == "\"\\\t"`:                                         true,
		`http.headers.x_many == "b"`:                                             false,
		`any(http.headers.x_many) == "a"`:                                        false,
		`any(lower(http.headers.x_many)) == "a"`:                                 true,
		`http.queries.empty == ""`:                                               true,
		`http.queries.absent != "a" || tls.sni != "a"`:                           false,
		`!(http.queries.absent == "a")`:                                          true,
	} {
		parsed, err := expression.Parse(source, false)
		require.NoError(t, err, source)
		assert.Equal(t, want, parsed.Evaluate(request, &expression.Match{}), source)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, source := range []string{
		``, `()`, `http.path`, `http.path == "a`, `http.path == "a" &&`, `!http.path == "a"`, `http.path == r#"a"#b"#`,
		`http.path == "\d"`, `http.path == 1`, `http.path > "a"`, `net.dst.port == "1"`, `net.src.ip in 192.0.2.1/24`,
		`http.colour == "a"`, `http.queries.a-b == "a"`, `http.path.segments.1_1 == "a"`, `upper(http.path) == "a"`,
		`http.path ~ "(?!a)"`, `http.path ~ "/{id}"`, `http.path ~ r#"\Qa\E"#`,
	} {
		_, err := expression.Parse(source, false)
		assert.Error(t, err, source)
	}
	_, err := expression.Parse(`http.path == "/"`, true)
	assert.ErrorContains(t, err, "unknown LHS field")
}
