package translate_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/translate"
)

// In these manifests, %[1]d counts the copies and %[2]d repeats after 500.
const (
	benchIngress = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web-%[1]d}
spec:
  ingressClassName: kong
  rules:
    - host: web-%[1]d.example.com
      http: {paths: [{pathType: Prefix, path: /api, backend: {service: {name: web-%[2]d, port: {number: 80}}}}]}
---
{apiVersion: v1, kind: Service, metadata: {name: web-%[1]d}, spec: {ports: [{port: 80}]}}`

	benchGuardedIngress = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web-%[1]d, annotations: {konghq.com/plugins: limit-%[2]d, konghq.com/strip-path: "true"}}
spec:
  ingressClassName: kong
  tls: [{secretName: tls, hosts: [web-%[1]d.example.com]}]
  rules:
    - host: web-%[1]d.example.com
      http: {paths: [{pathType: Prefix, path: /api, backend: {service: {name: web-%[2]d, port: {number: 80}}}}]}
---
{apiVersion: v1, kind: Service, metadata: {name: web-%[1]d}, spec: {ports: [{port: 80}]}}
---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: limit-%[1]d}, plugin: rate-limiting, config: {minute: 5}}`

	benchCredential = `
{apiVersion: v1, kind: Secret, metadata: {name: key-%[1]d, labels: {konghq.com/credential: key-auth}}, stringData: {key: key-%[1]d}}`

	benchConsumer = `
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: user-%[1]d, annotations: {kubernetes.io/ingress.class: kong}}
username: user-%[1]d-%[2]d
credentials: [key-%[1]d]
---` + benchCredential

	benchShared = `
{apiVersion: v1, kind: Secret, metadata: {name: tls}, stringData: {tls.crt: {{cert "*.example.com"}}, tls.key: {{key "*.example.com"}} }}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: ca}, data: {ca.crt: {{ca "internal"}} }}
---`

	benchRouteWithPolicy = `
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web-%[1]d}
spec: {parentRefs: [{name: edge}], hostnames: [web-%[1]d.example.com], rules: [{backendRefs: [{name: web-%[1]d, port: 80}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: web-%[1]d}, spec: {ports: [{port: 80}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: web-%[1]d}
spec:
  targetRefs: [{group: "", kind: Service, name: web-%[1]d}]
  validation: {hostname: web.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}`

	benchRouteWithGrant = `
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web-%[1]d}
spec:
  parentRefs: [{name: edge}]
  rules: [{matches: [{path: {value: /web-%[1]d}}], backendRefs: [{namespace: apps, name: web-%[1]d, port: 80}]}]
---
{apiVersion: v1, kind: Service, metadata: {namespace: apps, name: web-%[1]d}, spec: {ports: [{port: 80}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ReferenceGrant
metadata: {namespace: apps, name: web-%[1]d}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: default}]
  to: [{group: "", kind: Service, name: web-%[1]d}]`
)

func copies(manifest string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, manifest+"\n---", i, i%500)
	}
	return text.String()
}

func consumerWithCredentials(count int) string {
	var text strings.Builder
	text.WriteString("{apiVersion: configuration.konghq.com/v1, kind: KongConsumer, username: many,\n")
	text.WriteString(" metadata: {name: many, annotations: {kubernetes.io/ingress.class: kong}}, credentials: [")
	for i := range count {
		fmt.Fprintf(&text, "key-%d,\n ", i)
	}
	return text.String() + "]}\n---" + copies(benchCredential, count)
}

// BenchmarkRebuild measures what one small change costs in a large cluster: a translation with a warm memo, its
// encoding and its hash. kept-B is the memory that the memo and the result hold on to in between.
// The cases that come in two sizes have had quadratic work, so compare their times per object.
func BenchmarkRebuild(b *testing.B) {
	const compatible = kong.TraditionalCompatible
	withGateway := func(route string, count int) string {
		return gatewayManifests + "---" + benchShared + copies(route, count)
	}
	for _, c := range []struct {
		name, manifests string
		flavor          kong.Flavor
	}{
		{"5000-ingresses", copies(benchIngress, 5_000), compatible},
		{"5000-ingresses-expressions", copies(benchIngress, 5_000), kong.Expressions},
		{"5000-ingresses-with-tls-and-plugin", benchShared + copies(benchGuardedIngress, 5_000), compatible},
		{"10000-consumers", copies(benchConsumer, 10_000), compatible},
		{"2000-credentials", consumerWithCredentials(2_000), compatible},
		{"20000-credentials", consumerWithCredentials(20_000), compatible},
		{"200-routes-with-policies", withGateway(benchRouteWithPolicy, 200), kong.Expressions},
		{"2000-routes-with-policies", withGateway(benchRouteWithPolicy, 2_000), kong.Expressions},
		{"200-routes-with-grants", withGateway(benchRouteWithGrant, 200), compatible},
		{"2000-routes-with-grants", withGateway(benchRouteWithGrant, 2_000), compatible},
	} {
		b.Run(c.name, func(b *testing.B) {
			in := inputOf(b, c.flavor, c.manifests)
			translate.Translate(in) // Leaves behind whatever the graph sorts on first use.
			in.Memo = &translate.Memo{}
			before := heapInUse()
			result := translate.Translate(in)
			kept := heapInUse() - before
			require.Empty(b, result.Findings)

			var encoder declarative.Encoder
			rebuild := func() {
				body, err := encoder.Encode(translate.Translate(in).Config)
				require.NoError(b, err)
				body.Hash()
			}
			rebuild()
			b.ReportAllocs()
			for b.Loop() {
				rebuild()
			}
			b.ReportMetric(float64(kept), "kept-B")
		})
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The first only empties the pools.
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
