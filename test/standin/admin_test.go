package standin_test

import (
	"crypto/md5"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
)

const oneUpstream = `"upstreams":[{"name":"u"}]`

var zeroHash = strings.Repeat("0", 32)

func admin(t *testing.T, g *standin.Gateway, path string) answer {
	t.Helper()
	return do(t, &http.Transport{TLSClientConfig: insecure("")}, newRequest(t, http.MethodGet, g.AdminURL()+path, ""))
}

func TestOnlyTextHasAPredictableHash(t *testing.T) {
	g := start(t, standin.Options{}, nil)
	text := document(oneUpstream)
	sum := fmt.Sprintf("%x", md5.Sum([]byte(text)))
	assert.Equal(t, http.StatusServiceUnavailable, admin(t, g, "/status/ready").status)

	assert.Equal(t, http.StatusCreated, post(t, g, "/config?check_hash=1", "text/yaml", text).status)
	assert.JSONEq(t, `{"configuration_hash":"`+sum+`"}`, admin(t, g, "/status").body)
	assert.Equal(t, http.StatusOK, admin(t, g, "/status/ready").status)
	assert.Equal(t, http.StatusNotModified, post(t, g, "/config?check_hash=1", "application/json", asJSON(t, object{"config": text})).status)
	assert.Equal(t, http.StatusCreated, post(t, g, "/config?check_hash=true", "text/yaml", text).status)

	assert.Equal(t, http.StatusCreated, post(t, g, "/config?check_hash=1", "application/json", text).status)
	assert.NotContains(t, []string{sum, zeroHash}, g.Hash())

	load(t, g, `"services":[]`)
	assert.Equal(t, zeroHash, g.Hash())
}

func TestARefusalLeavesTheConfigAlone(t *testing.T) {
	g := start(t, standin.Options{}, nil)
	load(t, g, oneUpstream)
	before := g.Hash()
	const twins = `"consumers":[{"username":"a","custom_id":"x"},{"username":"b","custom_id":"x"}]`
	for name, c := range map[string]struct {
		contentType, body string
		status            int
		says              string
	}{
		"too large":              {"text/yaml", strings.Repeat(" ", 10<<20+1), 413, "<html>"},
		"other content type":     {"text/plain", document(oneUpstream), 415, "message"},
		"no body":                {"text/yaml", "", 400, "expected a declarative configuration"},
		"broken JSON":            {"application/json", "{", 400, "Cannot parse JSON body"},
		"list of the wrong type": {"text/yaml", document(`"services":7`), 400, "expected an array"},
		"unknown field":          {"text/yaml", document(`"services":[{"host":"h","colour":1}]`), 400, `"field":"colour"`},
		"null where required":    {"text/yaml", document(`"services":[{"host":"h","port":null}]`), 400, "required field missing"},
		"bad health check":       {"text/yaml", document(`"upstreams":[{"name":"u","healthchecks":{"active":{"concurrency":0}}}]`), 400, "healthchecks.active.concurrency"},
		"plugin not modelled":    {"text/yaml", document(`"plugins":[{"name":"statsd"}]`), 400, "does not model"},
		"valid probe":            {"text/yaml", document(twins + "," + oneUpstream), 400, `"fields":{},"flattened_errors":{}`},
		"invalid probe":          {"text/yaml", document(twins + `,"upstreams":[{"name":"u"},{"name":"u"}]`), 400, `"entity_type":"upstream"`},
		"probe without names":    {"text/yaml", document(`"consumers":[{"custom_id":"x"},{"custom_id":"x"}]`), 500, "unexpected"},
		"named plugin, no route": {"text/yaml", document(`"plugins":[{"name":"cors","instance_name":"i","route":"gone"}]`), 400, `"fields":{},"flattened_errors":{}`},
	} {
		t.Run(name, func(t *testing.T) {
			got := post(t, g, "/config?flatten_errors=1", c.contentType, c.body)
			assert.Equal(t, c.status, got.status)
			assert.Contains(t, got.body, c.says)
			assert.Equal(t, before, g.Hash())
		})
	}
}

func TestGoKongReadsTheAdminAPI(t *testing.T) {
	g := start(t, standin.Options{
		Version: "3.8.0", ExtraPlugins: []string{"mine"},
		Listeners: []standin.Listener{{Kind: standin.HTTPS, Port: 443}, {Kind: standin.UDP, Port: 53}},
	}, nil)
	client, err := kong.NewClient(new(g.AdminURL()), nil)
	require.NoError(t, err)

	proxies, streams, err := client.Listeners(t.Context())
	require.NoError(t, err)
	require.Len(t, proxies, 1)
	require.Len(t, streams, 1)
	assert.Equal(t, []any{443, true, 53, true}, []any{proxies[0].Port, proxies[0].SSL, streams[0].Port, streams[0].UDP})

	for name, config := range map[string]kong.Configuration{
		"rate-limiting": {"minute": 5}, "request-transformer": {}, "key-auth": {}, "cors": {}, "mine": {"any": 1},
		"http-log": {"http_endpoint": "http://logs.example"}, "oauth2": {"enable_password_grant": true},
	} {
		plugin := &kong.Plugin{Name: &name, Config: config}
		schema, err := client.Plugins.GetFullSchema(t.Context(), &name)
		require.NoError(t, err)
		require.NoError(t, kong.FillPluginsDefaults(plugin, schema))
		valid, message, err := client.Plugins.Validate(t.Context(), plugin)
		require.NoError(t, err)
		assert.True(t, valid, "%s: %s", name, message)
	}

	for name, want := range map[string]string{
		"redirect":      "plugin 'redirect' not enabled",
		"rate-limiting": "at least one of these fields must be non-empty",
	} {
		valid, message, err := client.Plugins.Validate(t.Context(), &kong.Plugin{Name: &name})
		require.NoError(t, err)
		assert.False(t, valid)
		assert.Contains(t, message, want)
	}
	assert.Equal(t, http.StatusNotFound, post(t, g, "/schemas/nothing/validate", "application/json", "{}").status)
}

func TestStartRefusesBadOptions(t *testing.T) {
	for want, options := range map[string]standin.Options{
		`admin address ":0"`:          {AdminAddr: ":0"},
		`admin address "localhost:0"`: {AdminAddr: "localhost:0"},
		`address "192.0.2.1:0"`:       {Listeners: []standin.Listener{{Kind: standin.TCP, Addr: "192.0.2.1:0"}}},
		"unknown kind":                {Listeners: []standin.Listener{{Port: 80}}},
		"unknown router flavor":       {Flavor: "vanilla"},
	} {
		_, err := standin.Start(options)
		assert.ErrorContains(t, err, want)
	}
}

func thousandRoutes() string {
	var services, upstreams []string
	for i := range 1000 {
		services = append(services, fmt.Sprintf(`{"name":"s%d","host":"u%[1]d","tags":["k8s-name:s%[1]d"],
			"routes":[{"name":"r%[1]d","hosts":["h%[1]d.example"],"paths":["/a/","~/a$"],"tags":["k8s-name:r%[1]d"]}]}`, i))
		upstreams = append(upstreams, fmt.Sprintf(`{"name":"u%d","targets":[{"target":"192.0.2.1:80"}]}`, i))
	}
	return `"services":[` + strings.Join(services, ",") + `],"upstreams":[` + strings.Join(upstreams, ",") + `]`
}

func BenchmarkLoadThousandRoutes(b *testing.B) {
	g, config := start(b, standin.Options{}, nil), thousandRoutes()
	for b.Loop() {
		load(b, g, config)
	}
}

func BenchmarkRequestAmongThousandRoutes(b *testing.B) {
	for _, flavor := range []string{"traditional", "traditional_compatible", "expressions"} {
		b.Run(flavor, func(b *testing.B) {
			g := start(b, standin.Options{Flavor: flavor}, map[string]string{"192.0.2.1:80": backend(b, echo("a"), nil)})
			load(b, g, thousandRoutes())
			for i := 0; b.Loop(); i++ {
				get(b, g, fmt.Sprint("/a/", i), "Host", "h500.example").echoed(b)
			}
		})
	}
}
