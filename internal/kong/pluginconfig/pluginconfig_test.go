package pluginconfig_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
)

func parse(t *testing.T, text string) pluginconfig.Config {
	t.Helper()
	config, err := pluginconfig.Parse([]byte(text))
	require.NoError(t, err, text)
	return config
}

func encode(t *testing.T, config pluginconfig.Config) string {
	t.Helper()
	text, err := json.Marshal(config)
	require.NoError(t, err)
	return string(text)
}

func TestParseTakesConfigAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{
		`{"a": ["x"], "n": 9007199254740993}`,
		"\ufeff{\r\n\t\"a\": [\"x\"],\r\n\t\"n\": 9007199254740993\r\n}\r\n",
		"\ufeff---\r\n# note\r\na:\r\n- x\r\n\"n\": 9007199254740993\r\n",
	} {
		assert.Equal(t, `{"a":["x"],"n":9007199254740993}`, encode(t, parse(t, text))) //nolint:testifylint // JSONEq would round the number.
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":               "is empty",
		"just text":      "must be a mapping",
		"[1]":            "must be a mapping",
		"a: 1\nb: [x\n":  "is neither JSON nor YAML (see line 2)",
		"a: \xff":        "is not UTF-8",
		"a: *undeclared": "is neither JSON nor YAML",
	} {
		_, err := pluginconfig.Parse([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestPatch(t *testing.T) {
	const before = `{"l":[1,2],"s":"x"}`
	for _, c := range []struct{ path, value, want, fault string }{
		{path: "/s", value: "\"y\"\n", want: `{"l":[1,2],"s":"y"}`},
		{path: "/l/1", value: "9", want: `{"l":[1,9,2],"s":"x"}`},
		{path: "/l/-", value: "9", want: `{"l":[1,2,9],"s":"x"}`},
		{path: "/a~1b/c~0/0/d", value: "true", want: `{"a/b":{"c~":[{"d":true}]},"l":[1,2],"s":"x"}`},
		{path: "", value: `{"z":1}`, want: `{"z":1}`},
		{path: "", value: "1", fault: "must be a JSON object"},
		{path: "/s", value: "unquoted", fault: "needs its own double quotes"},
		{path: "/s", value: `1}, {"op": "add", "path": "/admin", "value": true`, fault: "is not one JSON value"},
		{path: "s", value: "1", fault: `must start with "/"`},
		{path: "/s/t", value: "1", fault: "neither a mapping nor a list"},
		{path: "/l/999999999", value: "1", fault: "no place in the list"},
	} {
		got, err := pluginconfig.Patch(parse(t, before), c.path, []byte(c.value))
		if c.fault != "" {
			assert.ErrorContains(t, err, c.fault, c.path)
		} else if assert.NoError(t, err, c.path) {
			assert.JSONEq(t, c.want, encode(t, got), c.path)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	lists := func(n int) string { return strings.Repeat("[", n) + "1" + strings.Repeat("]", n) }
	parse(t, `{"a":`+lists(99)+"}")
	_, err := pluginconfig.Parse([]byte(`{"a":` + lists(100) + "}"))
	require.ErrorContains(t, err, "more than 100 levels")

	_, err = pluginconfig.Patch(nil, strings.Repeat("/a", 50), []byte(lists(50)))
	require.NoError(t, err)
	_, err = pluginconfig.Patch(nil, strings.Repeat("/a", 50), []byte(lists(51)))
	require.ErrorContains(t, err, "more than 100 levels")
	_, err = pluginconfig.Patch(nil, strings.Repeat("/", 1<<20), []byte("1"))
	require.ErrorContains(t, err, "more than 100 levels")
}

const marker = "Zq7marker"

func FuzzConfigAndPatch(f *testing.F) {
	f.Add("a: {b: [1]}", "/a/b/0", `"x"`)
	f.Add("a: [", "/-/0", "{")
	f.Fuzz(func(t *testing.T, document, path, value string) {
		if strings.Contains(path, marker) {
			t.Skip("a path is no secret, and is quoted")
		}
		config, err := pluginconfig.Parse([]byte(document + "\n" + marker + ": " + marker))
		if err != nil {
			require.NotContains(t, err.Error(), marker)
		}
		if _, err := pluginconfig.Patch(nil, path, []byte(value+marker)); err != nil {
			require.NotContains(t, err.Error(), marker)
		}
		if patched, err := pluginconfig.Patch(config, path, []byte(value)); err == nil && len(path) < 1000 && len(value) < 1000 {
			require.JSONEq(t, encode(t, patched), encode(t, parse(t, encode(t, patched))))
		}
	})
}

// Kong evaluates each "$(...)", left to right. All that it may find is our escape.
func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{"$(os.exit())", `$("$")(`, "$$((", "plain$"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var evaluated strings.Builder
		for rest, found := pluginconfig.Literal(text), true; found; {
			var plain string
			plain, rest, found = strings.Cut(rest, "$(")
			evaluated.WriteString(plain)
			if found {
				rest, found = strings.CutPrefix(rest, `"$")`)
				require.True(t, found, "Kong would run the user's text")
				evaluated.WriteByte('$')
			}
		}
		require.Equal(t, text, evaluated.String())
	})
}

func TestAliasesInAConfigHaveALimit(t *testing.T) {
	config := func(times int) []byte {
		return []byte("a: &a " + strings.Repeat("x", 10_000) + "\nb: [" + strings.Repeat("*a,", times) + "]")
	}
	parsed, err := pluginconfig.Parse(config(20))
	require.NoError(t, err)
	assert.Len(t, parsed["b"], 20)
	_, err = pluginconfig.Parse(config(3000))
	require.EqualError(t, err, "has YAML aliases that add more than the limit of 256 KiB (see line 2)")
}

func TestYAMLOfTooManyValuesIsNotParsed(t *testing.T) {
	const many = 50_001
	for name, text := range map[string]string{
		"a flow list":    "a: [" + strings.Repeat("0,", many) + "0]",
		"a block list":   "a:\n" + strings.Repeat("- 0\n", many),
		"lists in lists": "a:\n" + strings.Repeat("- - - - - - - - - - 0\n", many/10),
		"keys":           strings.Repeat("a:\n", many),
		"explicit keys":  strings.Repeat("? a\n", many),
	} {
		_, err := pluginconfig.Parse([]byte(text))
		assert.ErrorContains(t, err, "more than the limit of 50000 values", name)
	}
	for name, text := range map[string]string{
		"a long script":  "access: |\n" + strings.Repeat("  local x = y-1\n", many),
		"addresses":      "deny:\n" + strings.Repeat("- 2001:db8::1\n", many-2),
		"a list in JSON": `{"a": [` + strings.Repeat("0,", many) + "0]}",
	} {
		_, err := pluginconfig.Parse([]byte(text))
		assert.NoError(t, err, name)
	}
}
