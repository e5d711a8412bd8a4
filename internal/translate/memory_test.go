package translate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
)

// allocatedBy returns all that some work allocates, garbage included. No test that uses it may run in parallel.
func allocatedBy(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// inputOfOurs is inputOf for manifests that name no ingress class.
func inputOfOurs(t *testing.T, flavor kong.Flavor, text string) translate.Input {
	return inputOf(t, flavor, strings.ReplaceAll(text, "annotations: {", "annotations: {kubernetes.io/ingress.class: kong, "))
}

func largeSecret() string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: large}, stringData: {config: '{"padding": "%s"}'}}`,
		strings.Repeat("x", 100_000))
}

func pluginWith(name, fields string) string {
	return fmt.Sprintf("{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {namespace: shop, name: %s}, %s}", name, fields)
}

func patchedPlugin(patches int) string {
	return pluginWith("p0", "plugin: key-auth, configPatches: ["+listOf(patches, func(i int) string {
		return fmt.Sprintf("{path: /p%d, valueFrom: {secretKeyRef: {name: large, key: config}}}", i)
	})+"]")
}

// requireSmallTranslation requires that the manifests cost little memory, and close no route of another namespace.
func requireSmallTranslation(t *testing.T, manifests ...string) *translate.Result {
	const maxMemory = 2 << 20
	manifests = append(manifests, webService("shop", ""), webService("blog", ""), site{namespace: "blog", name: "blog"}.yaml())
	in := inputOfOurs(t, kong.Expressions, strings.Join(manifests, "\n---\n"))
	in.Options.MaxMemory, in.Encoder = maxMemory, &declarative.Encoder{}
	var result *translate.Result
	allocated := allocatedBy(func() { result = translate.Translate(in) })
	require.NoError(t, result.Config.Err)
	require.Less(t, allocated, int64(10*maxMemory))
	require.True(t, (&tenants{Result: result}).serves("blog.blog."))
	return result
}

func TestASecretThatPluginsRepeatIsCountedBeforeItIsParsed(t *testing.T) {
	const count = 300
	plugins := func(kind string) string {
		var manifests []string
		for i := range count {
			manifests = append(manifests, pluginWith(fmt.Sprint("p", i), "plugin: "+kind+", configFrom: {secretKeyRef: {name: large, key: config}}"))
		}
		return strings.Join(manifests, "\n---\n")
	}
	all := `konghq.com/plugins: "` + listOf(count, func(i int) string { return fmt.Sprint("p", i) }) + `"`
	for name, manifests := range map[string][]string{
		"many patches":              {patchedPlugin(count), site{name: "app", annotations: "konghq.com/plugins: p0"}.yaml()},
		"many plugins":              {plugins("key-auth"), site{name: "app", annotations: all}.yaml()},
		"many plugins, on no route": {plugins("key-auth"), consumerOf("alice", all)},
	} {
		t.Run(name, func(t *testing.T) {
			result := requireSmallTranslation(t, append(manifests, largeSecret())...)
			assert.Positive(t, result.OverBudget["shop"])
			assert.False(t, (&tenants{Result: result}).serves("shop.app."), "it is served without a guard")
		})
	}
}

func TestAPluginTooLargeToParseLeavesItsPreviousVersion(t *testing.T) {
	cluster := newTenants(t, kong.Expressions, paddedPlugin("auth", "key-auth", 20_000),
		site{name: "app", annotations: "konghq.com/plugins: auth"}.yaml())
	cluster.options.MaxMemory = 300_000
	before := string(cluster.Body.Bytes())
	cluster.apply(paddedPlugin("auth", "key-auth", 200_000))
	cluster.apply()
	cluster.gaveWay("KongPlugin shop/auth")
	require.Equal(t, before, string(cluster.Body.Bytes()))
}

func TestCheckParsesNoPluginThatRepeatsASecretWithoutEnd(t *testing.T) {
	in := inputOfOurs(t, kong.Expressions, patchedPlugin(300)+"\n---\n"+largeSecret())
	var checked translate.Checked
	allocated := allocatedBy(func() {
		checked = translate.Check(in, in.Graph.Object(object.ID{Kind: object.KongPlugin, Namespace: "shop", Name: "p0"}))
	})
	require.Less(t, allocated, int64(10<<20))
	require.Len(t, checked.Faults, 1)
	assert.Contains(t, checked.Faults[0], "too large")
}

func TestTheEstimateHasAllThatIsRepeatedAndItsEscapes(t *testing.T) {
	long := func(text string) string { return strings.Repeat(text, 2000) }
	annotated := func(annotations string) string { return site{name: "app", annotations: annotations}.yaml() }
	for name, manifest := range map[string]string{
		"quotes in a header":            annotated(`konghq.com/headers.x: '` + long(`"\`) + `'`),
		"control codes in a header":     annotated(`konghq.com/headers.x: "a` + long(`\x01`) + `a"`),
		"a header's regex":              annotated(`konghq.com/headers.x: '~*` + long(`\\`) + `'`),
		"a header that becomes a regex": annotated(`konghq.com/headers.x: net.port` + long(`.`)),
		"quotes in one tag":             annotated(`konghq.com/tags: '` + long(`"`) + `'`),
		"line separators in a tag":      annotated(`konghq.com/tags: "a` + long(`\u2028`) + `a"`),
		"a path that becomes a regex":   site{name: "app", path: "net.port" + long("+")}.yaml(),
		"quotes in a rewrite":           annotated(`konghq.com/rewrite: '/` + long(`"`) + `'`),
		"a plugin's protocols": pluginWith("p", "plugin: cors, protocols: ["+long("http,")+"http]") + "\n---\n" +
			annotated("konghq.com/plugins: p"),
	} {
		t.Run(name, func(t *testing.T) {
			eachFlavor(t, func(t *testing.T, flavor kong.Flavor) {
				in := inputOfOurs(t, flavor, manifest+"\n---\n"+webService("shop", ""))
				in.Encoder, in.Options.RewriteURIs = &declarative.Encoder{}, true
				result := translate.Translate(in)
				require.Greater(t, result.Body.Len(), 2000)
				assert.InEpsilon(t, result.Body.Len(), result.Size.Bytes, 0.1)
			})
		})
	}
}

func TestALongCauseIsNotRepeatedForEachRoute(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	naming := func(plugin string) string {
		return site{name: "app", hosts: 200, annotations: `konghq.com/plugins: "` + plugin + `"`}.yaml()
	}
	patch := "plugin: key-auth, configPatches: [{path: " + long + ", valueFrom: {secretKeyRef: {name: large, key: config}}}]"
	for name, manifests := range map[string][]string{
		"a plugin's name":      {naming(long)},
		"a plugin's namespace": {naming(long + ":auth")},
		"a patch's path":       {naming("p"), pluginWith("p", patch), largeSecret()},
	} {
		t.Run(name, func(t *testing.T) {
			result := requireSmallTranslation(t, manifests...)
			assert.Equal(t, 201, result.Counts.ClosedRoutes)
			assert.Empty(t, result.OverBudget)
		})
	}
}
