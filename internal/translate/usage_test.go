package translate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/translate"
)

func TestResultSaysWhichPluginsKongGetsAndWhoseRoutesAreClosedOrUnguarded(t *testing.T) {
	manifests := ""
	for name, pluginType := range map[string]string{
		"served": "key-auth", "merged-1": "request-transformer", "merged-2": "request-transformer",
		"on-closed-route": "cors", "unnamed": "request-transformer",
	} {
		manifests += fmt.Sprintf(`---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {namespace: shop, name: %s}, plugin: %s}
`, name, pluginType)
	}
	for name, plugins := range map[string]string{"open": "served, merged-1, merged-2", "closed": "on-closed-route, missing"} {
		manifests += fmt.Sprintf(`---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: shop, name: %[1]s, annotations: {konghq.com/plugins: %[2]q}}
spec:
  ingressClassName: kong
  rules: [{host: %[1]s.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]
`, name, plugins)
	}

	in := inputOf(t, kong.Expressions, manifests)
	result := translate.Translate(in)
	var inConfig []string
	for id := range result.PluginsInConfig {
		inConfig = append(inConfig, id.Name)
	}
	assert.ElementsMatch(t, []string{"served", "merged-1", "merged-2"}, inConfig)
	assert.Equal(t, map[string]int{"shop": 1}, result.ClosedByNamespace)
	assert.Empty(t, result.UnguardedByNamespace)

	in.Options.SkipUnresolvedPlugins = true
	result = translate.Translate(in)
	assert.Empty(t, result.ClosedByNamespace)
	assert.Equal(t, map[string]int{"shop": 1}, result.UnguardedByNamespace)
}
