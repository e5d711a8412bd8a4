package translate_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/translate"
)

// In these manifests, %[1]d counts the copies and %[2]d repeats after 500.
const (
	orderService = `
{apiVersion: v1, kind: Service, metadata: {name: web-%[1]d}, spec: {ports: [{port: 80}]}}`

	ownHost = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web-%[1]d}
spec:
  ingressClassName: kong
  rules:
    - host: web-%[1]d.example.com
      http: {paths: [{pathType: Prefix, path: /api, backend: {service: {name: web-%[2]d, port: {number: 80}}}}]}`

	sharedHost = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web-%[1]d}
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http: {paths: [{pathType: Prefix, path: /team-%[2]d/app-%[1]d, backend: {service: {name: web-%[2]d, port: {number: 80}}}}]}`

	sharedPath = `
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web-%[1]d}
spec:
  parentRefs: [{name: edge}]
  hostnames: [example.com]
  rules: [{matches: [{headers: [{name: x-tenant, value: t%[1]d}]}], backendRefs: [{name: web-%[2]d, port: 80}]}]`

	// Every route on the shared host has a contest with this one.
	catchAll = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site}
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web-0, port: {number: 80}}}}]}
---`

	// Each router has one of these in the wrong order.
	misordered = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: health}
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http:
        paths:
          - {pathType: Prefix, path: /health, backend: {service: {name: web-1, port: {number: 80}}}}
          - {pathType: Exact, path: /health, backend: {service: {name: web-2, port: {number: 80}}}}
---`
)

// BenchmarkRouteOrder measures what ordering and the search for shadows add to a translation. Each figure is their time over that of
// the rest: of a first translation, of a later one with a warm memo, and of that with its encoding and hash, as each change takes.
func BenchmarkRouteOrder(b *testing.B) {
	for _, size := range []int{5_000, 50_000} {
		for _, shape := range []struct{ name, shared, route string }{
			{"own-hosts", "", ownHost},
			{"one-host", catchAll + misordered, sharedHost},
			{"one-path", gatewayManifests + "---", sharedPath},
		} {
			b.Run(fmt.Sprintf("%d-%s", size, shape.name), func(b *testing.B) {
				in := inputOf(b, kong.Traditional, shape.shared+copies(orderService, 500)+copies(shape.route, size))
				for _, in.Kong.Flavor = range []kong.Flavor{kong.Traditional, kong.TraditionalCompatible, kong.Expressions} {
					b.Run(string(in.Kong.Flavor), func(b *testing.B) { measureOrder(b, in) })
				}
			})
		}
	}
}

func measureOrder(b *testing.B, in translate.Input) {
	unordered := in
	unordered.Options.KICRouteOrder, unordered.KeepModel = true, true
	routes := translate.Translate(unordered).Model.Routes
	in.Memo = &translate.Memo{}
	require.Empty(b, translate.Translate(in).Findings)

	// Each starts with a fresh heap, so that neither pays for the other's garbage.
	timed := func(work func()) time.Duration {
		runtime.GC()
		start := time.Now()
		work()
		return time.Since(start)
	}
	order := routing.Order{Flavor: in.Kong.Flavor, Report: &model.Report{}, Memo: &routing.Memo{}}
	cold := in
	cold.Memo = nil
	var (
		encoder                          declarative.Encoder
		first, later, encoding, ordering time.Duration
	)
	encode := func(result *translate.Result) {
		body, err := encoder.Encode(result.Config)
		require.NoError(b, err)
		body.Hash()
	}
	encode(translate.Translate(in))
	for b.Loop() {
		var result *translate.Result
		first += timed(func() { translate.Translate(cold) })
		later += timed(func() { result = translate.Translate(in) })
		encoding += timed(func() { encode(result) })
		ordering += timed(func() { order.Apply(routes) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ordering.Seconds()*1000/float64(b.N), "ordering-ms")
	for name, whole := range map[string]time.Duration{"first-%": first, "later-%": later, "encoded-%": later + encoding} {
		b.ReportMetric(100*float64(ordering)/float64(whole-ordering), name)
	}
}
