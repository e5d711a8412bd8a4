package translate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/translate"
)

// BenchmarkRebuild measures what one small change costs in a large cluster: a translation with a warm memo, its encoding and its hash.
func BenchmarkRebuild(b *testing.B) {
	const (
		ingress = `{"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": {"name": "web-%[1]d"}, "spec": {"ingressClassName": "kong", "rules": [
			{"host": "web-%[1]d.example.com", "http": {"paths": [{"pathType": "Prefix", "path": "/api", "backend": {"service": {"name": "web-%[2]d", "port": {"number": 80}}}}]}}]}}
---
{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web-%[1]d"}, "spec": {"ports": [{"port": 80}]}}`
		consumer = `{"apiVersion": "configuration.konghq.com/v1", "kind": "KongConsumer", "username": "user-%[1]d-%[2]d", "credentials": ["key-%[1]d"],
			"metadata": {"name": "user-%[1]d", "annotations": {"kubernetes.io/ingress.class": "kong"}}}
---
{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key-%[1]d", "labels": {"konghq.com/credential": "key-auth"}}, "stringData": {"key": "key-%[1]d"}}`
	)
	for _, c := range []struct {
		name, manifest string
		count          int
	}{{"ingresses", ingress, 5_000}, {"consumers", consumer, 10_000}} {
		b.Run(fmt.Sprint(c.count, "-", c.name), func(b *testing.B) {
			var text strings.Builder
			for i := range c.count {
				fmt.Fprintf(&text, c.manifest+"\n---\n", i, i%500)
			}
			objects, err := manifests.Read(c.name, strings.NewReader(text.String()), "default")
			require.NoError(b, err)
			in := translate.Input{
				Snapshot: controller.Settle(b.Context(), controller.Options{IngressClass: "kong"}, objects, manifests.Lookup(objects)),
				Kong:     kongconfig.Profile{Flavor: kongconfig.TraditionalCompatible},
				Memo:     &translate.Memo{},
				SetAside: func(translate.Unit) (string, bool) { return "", false },
			}
			var encoder kongconfig.Encoder
			rebuild := func() {
				result := translate.Translate(in)
				require.Empty(b, result.Findings)
				body, err := encoder.Encode(result.Config)
				require.NoError(b, err)
				kongconfig.Hash(body)
			}
			rebuild()
			b.ReportAllocs()
			for b.Loop() {
				rebuild()
			}
		})
	}
}
