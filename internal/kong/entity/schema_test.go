package entity_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/entity"
)

const pluginSchema = `{"fields": [
	{"id": {"type": "string", "auto": true}}, {"name": {"type": "string"}},
	{"protocols": {"type": "set", "default": ["http", "https"]}},
	{"config": {"type": "record", "fields": [
		{"limit": {"type": "number"}}, {"policy": {"type": "string", "default": "local"}}, {"secret": {"type": "string", "auto": true}},
		{"names": {"type": "array", "elements": {"type": "string"}, "default": {}}},
		{"redis": {"type": "record", "fields": [{"host": {"type": "string"}}, {"port": {"type": "integer", "default": 6379}}]}}
	]}}
]}`

func yields(t *testing.T, kind entity.Kind, schemaText, wantedText, storedText string) bool {
	t.Helper()
	var schema entity.Schema
	var wanted entity.Fields
	require.NoError(t, json.Unmarshal([]byte(schemaText), &schema))
	require.NoError(t, json.Unmarshal([]byte(wantedText), &wanted))
	stored, err := entity.Parse(kind, []byte(storedText))
	require.NoError(t, err)
	return schema.Yields(wanted, &stored)
}

func TestAPluginIsTheSameOnlyIfKongWouldMakeItSo(t *testing.T) {
	for _, c := range []struct {
		name, wanted, stored string
		isSame               bool
	}{
		{"defaults", `{}`, `{"limit": null, "policy": "local", "names": [], "redis": {"host": null, "port": 6379}}`, true},
		{"a drawn value", `{}`, `{"policy": "local", "secret": "drawn"}`, true},
		{"another secret", `{"secret": "ours"}`, `{"policy": "local", "secret": "drawn"}`, false},
		{"a field that was removed", `{}`, `{"policy": "local", "limit": 5}`, false},
		{"a field that is back to its default", `{}`, `{"policy": "redis"}`, false},
		{"a nested field that was removed", `{}`, `{"policy": "local", "redis": {"host": "a", "port": 6379}}`, false},
		{"a null in place of a default", `{"policy": null}`, `{"policy": "local"}`, false},
		{"a list in another order", `{"names": ["a", "b"]}`, `{"policy": "local", "names": ["b", "a"]}`, false},
		{"an old name that Kong repeats", `{"redis_host": "a"}`, `{"policy": "local", "redis_host": "a", "redis": {"host": "a", "port": 6379}}`, true},
		{"an old name with a new value", `{"redis_host": "b"}`, `{"policy": "local", "redis_host": "a", "redis": {"host": "a", "port": 6379}}`, false},
		{"an old name that Kong drops", `{"max": 5}`, `{"policy": "local", "limit": 5}`, true},
		{"an old name that is new", `{"max": 5}`, `{"policy": "local"}`, false},
	} {
		wanted := `{"name": "limit", "config": ` + c.wanted + `}`
		stored := `{"id": "1", "name": "limit", "protocols": ["https", "http"], "config": ` + c.stored + `}`
		assert.Equal(t, c.isSame, yields(t, entity.Plugin, pluginSchema, wanted, stored), c.name)
	}
}

func TestExactHostsAreFoundInAnExpressionOnlyIfTheyLimitIt(t *testing.T) {
	for expression, hosts := range map[string][]string{
		`http.host == "a.test"`:                                                       {"a.test"},
		`(http.host == "a.test") && (http.path ^= "/")`:                               {"a.test"},
		`((http.host == "a.test") || (http.host == "b.test")) && (http.path ^= "/")`:  {"a.test", "b.test"},
		`((http.host == "a.test") || (http.host =^ ".b.test")) && (http.path ^= "/")`: nil,
		`(http.path ^= "/") && (http.headers.x == "http.host == \"a.test\"")`:         nil,
	} {
		route, err := json.Marshal(map[string]string{"id": "1", "expression": expression})
		require.NoError(t, err)
		stored, err := entity.Parse(entity.Route, route)
		require.NoError(t, err)
		assert.Equal(t, hosts, stored.Match.Hosts, expression)
	}
}

func TestNoErrorOrNameQuotesACredential(t *testing.T) {
	_, err := entity.Parse(entity.KeyAuth, []byte(`{"id": "1", "key": ["open-sesame"]}`))
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "open-sesame")
	stored, err := entity.Parse(entity.KeyAuth, []byte(`{"id": "1", "key": "open-sesame"}`))
	require.NoError(t, err)
	assert.Equal(t, "keyauth_credential", stored.String())
	assert.NotContains(t, stored.Name+stored.Unique+stored.Path(), "open-sesame")
}
