package translate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/pkg/reftrack"
)

// everyReferrer has one object of each kind that reads a Secret or ConfigMap, and a bystander.
const everyReferrer = gatewayManifests + `---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: bystander}
spec:
  ingressClassName: kong
  rules: [{host: bystander.test, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: guarded, annotations: {konghq.com/plugins: limit}}
spec:
  ingressClassName: kong
  rules: [{host: guarded.test, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: secure}
spec:
  ingressClassName: kong
  tls: [{secretName: server, hosts: [secure.test]}]
  rules: [{host: secure.test, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: mutual, port: {number: 80}}}}]}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: verified}
spec: {parentRefs: [{name: edge}], hostnames: [verified.test], rules: [{backendRefs: [{name: verified, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: verified}
spec:
  targetRefs: [{group: "", kind: Service, name: verified}]
  validation: {hostname: verified.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: verified}, spec: {ports: [{port: 80}]}}
---
apiVersion: v1
kind: Service
metadata: {name: mutual, annotations: {konghq.com/protocol: https, konghq.com/client-cert: client}}
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit}
plugin: rate-limiting
configFrom: {secretKeyRef: {name: limit, key: config}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: alice, annotations: {kubernetes.io/ingress.class: kong}}
username: alice
credentials: [alice-old, alice]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: bob, annotations: {kubernetes.io/ingress.class: kong}}
username: bob
---
{apiVersion: v1, kind: Secret, metadata: {name: limit}, stringData: {config: "minute: 5"}}
---
{apiVersion: v1, kind: Secret, metadata: {name: alice-old, labels: {konghq.com/credential: key-auth}}, stringData: {key: old-key}}
---
{apiVersion: v1, kind: Secret, metadata: {name: alice, labels: {konghq.com/credential: key-auth}}, stringData: {key: first-key}}
---
{apiVersion: v1, kind: Secret, metadata: {name: server}, stringData: {tls.crt: {{cert "secure.test"}}, tls.key: {{key "secure.test"}} }}
---
{apiVersion: v1, kind: Secret, metadata: {name: client}, stringData: {tls.crt: {{cert "client"}}, tls.key: {{key "client"}} }}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: ca}, data: {ca.crt: {{ca "internal"}} }}
`

// inputThatPanicsOn has a Secret or ConfigMap that is present and has no content, which no tracker ever gives.
func inputThatPanicsOn(t *testing.T, name string) translate.Input {
	objects := objectsOf(t, everyReferrer)
	lookup := manifests.Lookup(objects)
	return translate.Input{
		Now: scenario.Now, Kong: kong.Profile{Flavor: kong.Expressions}, Options: translate.Options{WithholdWithoutCertificate: true},
		Graph: graphOf(t, objects, func(ref reftrack.Ref) reftrack.Result {
			result := lookup(ref)
			if ref.Name == name {
				result.Object = nil
			}
			return result
		}),
	}
}

// servedBy returns the names of the objects that have an open route, and of the consumers.
func servedBy(config declarative.Config) (names []string) {
	for _, service := range config.Services {
		for _, route := range service.Routes {
			names = append(names, strings.TrimPrefix(*route.Tags[0], "k8s-name:"))
		}
	}
	for _, consumer := range config.Consumers {
		names = append(names, *consumer.Username)
	}
	return names
}

func TestAnObjectThatPanicsFailsClosedAndHarmsNoOther(t *testing.T) {
	healthy := translate.Translate(inputThatPanicsOn(t, ""))
	require.Empty(t, healthy.Findings)
	require.ElementsMatch(t, []string{"bystander", "guarded", "secure", "verified", "alice", "bob"}, servedBy(healthy.Config))

	for _, c := range []struct{ secret, culprit, lost string }{
		{"limit", "KongPlugin default/limit", "guarded"},
		{"alice", "KongConsumer default/alice", "alice"},
		{"server", "Ingress default/secure", "secure"},
		{"client", "Service default/mutual", "secure"},
		{"ca", "BackendTLSPolicy default/verified", "verified"},
	} {
		t.Run(c.culprit, func(t *testing.T) {
			result := translate.Translate(inputThatPanicsOn(t, c.secret))

			others := slices.DeleteFunc(servedBy(healthy.Config), func(name string) bool { return name == c.lost })
			assert.Equal(t, others, servedBy(result.Config))
			assert.Len(t, allRoutes(result.Config), len(allRoutes(healthy.Config)), "a closed route keeps its match")
			assert.True(t, slices.ContainsFunc(result.Findings, func(f model.Finding) bool {
				return f.Object.String() == c.culprit && f.Severity == model.Broken && strings.Contains(f.Message, "a bug in Refgate")
			}), "findings: %v", result.Findings)
			for _, f := range result.Findings {
				assert.NotContains(t, f.Message, "nil pointer", "the panic's value could quote a Secret")
			}
			require.Len(t, result.Panics, 1)
			assert.Equal(t, c.culprit, result.Panics[0].Object.String())
			assert.Contains(t, result.Panics[0].Stack, "internal/source")
		})
	}
}

func TestNoLastGoodVersionStandsInForAPluginThatPanics(t *testing.T) {
	cluster := newLiveCluster(t)
	working := cluster.apply(everyReferrer)
	require.Contains(t, servedBy(translate.Translate(working).Config), "guarded")
	cluster.reconcilers.Graphs.NewReader(nil).Accepted(graph.Usage{Sequence: working.Graph.Sequence})

	// The edit names a Secret that is present and has no object, which no tracker ever gives.
	objects := objectsOf(t, strings.Replace(everyReferrer, "{name: limit, key: config}", "{name: hollow, key: config}", 1))
	edited := working
	edited.Graph = cluster.reconcilers.Apply(t.Context(), objects, func(ref reftrack.Ref) reftrack.Result {
		if ref.Name == "hollow" {
			return reftrack.Result{Ref: ref, State: reftrack.Present}
		}
		return cluster.held[ref]
	})
	require.Len(t, edited.Graph.LastGood(object.ID{Kind: object.KongPlugin, Namespace: "default", Name: "limit"}), 1)
	assert.NotContains(t, servedBy(translate.Translate(edited).Config), "guarded")
}

func TestAPanicOutsideAnyObjectGivesNoConfigToPush(t *testing.T) {
	result := translate.Translate(translate.Input{Graph: nil})
	_, err := result.Config.Encode()
	require.ErrorIs(t, err, model.ErrPanic)
	assert.Len(t, result.Panics, 1)
}

func TestCheckFindsFaultWithTheObjectThatPanicsAlone(t *testing.T) {
	check := func(secret string, kind object.Kind, name string) translate.Checked {
		in := inputThatPanicsOn(t, secret)
		return translate.Check(in, in.Graph.Object(object.ID{Kind: kind, Namespace: "default", Name: name}))
	}
	for _, checked := range []translate.Checked{check("limit", object.KongPlugin, "limit"), check("alice", object.KongConsumer, "alice")} {
		require.Len(t, checked.Faults, 1)
		assert.Contains(t, checked.Faults[0], "a bug in Refgate")
		assert.Empty(t, checked.Plugins)
		assert.Len(t, checked.Panics, 1)
	}
	assert.Empty(t, check("alice", object.KongConsumer, "bob").Faults)
}
