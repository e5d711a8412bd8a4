package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin/router"
)

const plain = `{"_format_version": "3.0",
	"services": [{"name": "web", "host": "web", "routes": [{"name": "app", "paths": ["/a", "/b"]}]}],
	"upstreams": [{"name": "web", "targets": [{"target": "192.0.2.1:80"}, {"target": "192.0.2.2:80"}]}],
	"consumers": [{"username": "alice", "keyauth_credentials": [{"key": "k"}]}],
	"plugins": [{"name": "key-auth", "route": "app"}]}`

func differencesFromPlain(t *testing.T, replacements ...string) (found []entry) {
	t.Helper()
	other := strings.NewReplacer(replacements...).Replace(plain)
	require.NotEqual(t, plain, other)
	theirs, err := normalise([]byte(plain), router.Traditional)
	require.NoError(t, err)
	ours, err := normalise([]byte(other), router.Traditional)
	require.NoError(t, err)
	for _, d := range diff(theirs, ours) {
		found = append(found, entry{entity: d.entity, field: d.field})
	}
	return found
}

func TestSpellingIsNoDifference(t *testing.T) {
	assert.Empty(t, differencesFromPlain(t,
		`["/a", "/b"]`, `["/b", "/a"], "strip_path": true`, `:80"}`, `:80", "weight": 7}`, `"route": "app"`, `"route": "app", "config": {"key_names": ["apikey"]}`))
}

func TestMeaningIsADifference(t *testing.T) {
	assert.Equal(t, []entry{{entity: "route app", field: "paths"}}, differencesFromPlain(t, `"/b"`, `"/c"`))
	assert.Equal(t, []entry{{entity: "target web/192.0.2.1:80", field: "weight"}}, differencesFromPlain(t, `1:80"`, `1:80", "weight": 200`))
	assert.Equal(t, []entry{{entity: "plugin key-auth of route app", field: "config.key_in_query"}},
		differencesFromPlain(t, `"route": "app"`, `"route": "app", "config": {"key_in_query": false}`))
	assert.Equal(t, []entry{{entity: "plugin key-auth of route app", field: onlyKIC}, {entity: "plugin key-auth of service web", field: onlyRefgate}},
		differencesFromPlain(t, `"route": "app"`, `"service": "web"`))
}

func TestCanonicalExpression(t *testing.T) {
	const want = `a == "x && (y)" && b ~ "\\d" OR a == "x && (y)" && c != 1`
	assert.Equal(t, want, canonicalExpression(`(a == "x && (y)") && ((b ~ "\\d") || (c != 1))`))
	assert.Equal(t, want, canonicalExpression(`c != 1 || b ~ r#"\d"# && a == "x && (y)"`))
	assert.Equal(t, `!(a == 1 OR b == 2) && lower ( c ) == "d"`, canonicalExpression(`lower(c) == "d" && !(b == 2 || a == 1)`))
}

func TestTiesKeepTheirOrderWithinAHost(t *testing.T) {
	route := func(host, priority string) entity {
		return entity{"expression": `http.host == "` + host + `"`, "priority": priority}
	}
	c := config{"route httproute.a": route("a", "8190"), "route httproute.b": route("a", "8191"), "route httproute.c": route("c", "8189")}
	c.rankTies()
	assert.Equal(t, config{"route httproute.a": route("a", "1, place 2"), "route httproute.b": route("a", "1, place 1"), "route httproute.c": route("c", "1, place 1")}, c)
}

func TestAnAllowanceCoversNothingButItsOwn(t *testing.T) {
	allowed, err := parseAllowances([]byte("[{title: T, flavors: [expressions], entities: {route app: [paths, hosts]}}]"))
	require.NoError(t, err)
	assert.True(t, allowed.allows(router.Expressions, difference{entity: "route app", field: "paths"}))
	assert.False(t, allowed.allows(router.Traditional, difference{entity: "route app", field: "paths"}))
	assert.False(t, allowed.allows(router.Expressions, difference{entity: "route app2", field: "paths"}))
	assert.False(t, allowed.allows(router.Expressions, difference{entity: "route app", field: onlyKIC}))
	assert.Equal(t, []string{"on expressions: route app: hosts"}, allowed.unused())
}

func TestTheMigrationPageGivesEachReason(t *testing.T) {
	allowed, err := readAllowances()
	require.NoError(t, err)
	page, err := os.ReadFile(sandbox.Path("docs", "migration.md"))
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(page), "\n## Differences in the generated config\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var titles []string
	for _, row := range regexp.MustCompile(`(?m)^\| \*\*(.*?)\*\* \|`).FindAllStringSubmatch(section, -1) {
		titles = append(titles, row[1])
	}
	assert.ElementsMatch(t, slices.Compact(allowed.titles), titles)
}

func TestScenariosHaveEveryAnnotationAndField(t *testing.T) {
	scenarios, err := readScenarios()
	require.NoError(t, err)
	var text string
	used := map[string]bool{}
	for _, s := range scenarios {
		text += s.manifests
		objects, err := sandbox.Decode(s.manifests)
		require.NoError(t, err, s.name)
		for _, obj := range objects {
			noteFields(used, obj.GetKind(), obj.Object)
		}
	}

	names, err := os.ReadFile(sandbox.Path("internal", "annotations", "names.go"))
	require.NoError(t, err)
	annotations := regexp.MustCompile(`= (?:Prefix \+ )?"(.+)"`).FindAllStringSubmatch(string(names), -1)
	require.NotEmpty(t, annotations)
	for _, annotation := range annotations {
		assert.True(t, strings.Contains(text, annotation[1]), "no scenario has %s", annotation[1])
	}

	crds, err := sandbox.ReadManifests(sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"))
	require.NoError(t, err)
	require.NotEmpty(t, crds)
	for _, obj := range crds {
		var crd apiextensionsv1.CustomResourceDefinition
		require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &crd))
		for _, field := range fieldsOf(crd.Spec.Names.Kind, crd.Spec.Versions[0].Schema.OpenAPIV3Schema) {
			assert.True(t, used[field] || notCompared.MatchString(field), "no scenario has %s", field)
		}
	}
}

// notCompared are statuses, fields for Konnect, fields that the CRDs' rules forbid, and those for which Kong OSS refuses KIC's config.
var notCompared = regexp.MustCompile(`\.(status|controlPlaneRef|ordering|run_on|consumerGroups)\b|^KongIngress\.(proxy|route)|passive\..*interval`)

func noteFields(used map[string]bool, path string, value any) {
	used[path] = true
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			noteFields(used, path+"."+key, member)
		}
	case []any:
		for _, item := range v {
			noteFields(used, path, item)
		}
	}
}

func fieldsOf(path string, schema *apiextensionsv1.JSONSchemaProps) []string {
	if schema.Items != nil {
		return fieldsOf(path, schema.Items.Schema)
	}
	fields := []string{path}
	for name, property := range schema.Properties {
		fields = append(fields, fieldsOf(path+"."+name, &property)...)
	}
	return fields
}
