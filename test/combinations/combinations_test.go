package combinations

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/test/gateway"
)

// configsWithAll is how many configs have every feature, under each flavor.
const configsWithAll = 10

var seed = flag.Uint64("seed", 1, "varies names, order and the choices within features; 0 draws one")

// listeners are the ports that the features use.
var listeners = []gateway.Listener{
	{Kind: gateway.HTTP, Port: 8000}, {Kind: gateway.HTTPS, Port: 8443},
	{Kind: gateway.TCP, Port: 9000}, {Kind: gateway.TCP, Port: 9001}, {Kind: gateway.TLS, Port: 9443},
	{Kind: gateway.UDP, Port: 9053}, {Kind: gateway.UDP, Port: 9054},
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // Each config is small, and soon garbage.
	flag.Parse()
	if *seed == 0 {
		*seed = rand.Uint64()
		fmt.Printf("-seed=%d\n", *seed)
	}
	os.Exit(m.Run())
}

func TestFeaturesCombine(t *testing.T) {
	base, features := loadFeature(t, "testdata/app.yaml"), loadFeatures(t)
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			judge, err := gateway.Start(gateway.Options{Flavor: flavor, Listeners: listeners})
			require.NoError(t, err)
			defer judge.Stop()
			run := func(name string, features ...*feature) {
				t.Run(name, func(t *testing.T) {
					c, err := generate(newRandom(*seed, name), flavor, base, features)
					require.NoError(t, err)
					check(t, judge, flavor, c)
				})
			}
			for i, first := range features {
				for _, second := range features[i+1:] {
					run(first.name+","+second.name, first, second)
				}
			}
			for i := range configsWithAll {
				run(fmt.Sprint("all-", i), features...)
			}
		})
	}
}

// A pattern that the bare app already matches would let its feature vanish unnoticed.
func TestEachFeatureExpectsSomethingOfItsOwn(t *testing.T) {
	base, features := loadFeature(t, "testdata/app.yaml"), loadFeatures(t)
	for _, f := range features {
		for _, name := range f.apart {
			isKnown := slices.ContainsFunc(features, func(other *feature) bool { return other.name == name })
			assert.True(t, isKnown, "%s is apart from %s, which is no feature", f.name, name)
		}
		for _, flavor := range gateway.Flavors {
			s := newSite(newRandom(*seed, f.name), flavor)
			a := s.newApp()
			_, objects, err := base.render(a.newScope())
			require.NoError(t, err)
			head, _, err := f.render(a.newScope())
			require.NoError(t, err)
			require.NotEmpty(t, head.Expect.Content, "%s expects nothing", f.name)

			text, err := encode(objects)
			require.NoError(t, err)
			config, _ := translateFor(t, flavor, &combination{namespace: s.Namespace, manifests: text})
			assert.False(t, matches(&head.Expect, parse(t, string(config))), "%s under %s", f.name, flavor)
		}
	}
}

func check(t *testing.T, judge *gateway.Gateway, flavor string, c *combination) {
	config, findings := translateFor(t, flavor, c)
	assert.NoError(t, judge.Load(t.Context(), config))

	parsed := parse(t, string(config))
	unexpected := slices.Clone(findings)
	for name, head := range c.headers {
		if !matches(&head.Expect, parsed) {
			pattern, err := yaml.Marshal(&head.Expect)
			require.NoError(t, err)
			t.Errorf("the config lacks what %s expects:\n%s", name, pattern)
		}
		for _, pattern := range head.Findings {
			isThisOne := func(finding string) bool { return matchesText(pattern, finding) }
			assert.True(t, slices.ContainsFunc(findings, isThisOne), "%s expects the finding %q", name, pattern)
			unexpected = slices.DeleteFunc(unexpected, isThisOne)
		}
	}
	if flavor == string(kong.TraditionalCompatible) && hasFourKindsOfCondition(t, config) {
		isOverflow := func(finding string) bool { return strings.Contains(finding, "its priority overflows") }
		assert.True(t, slices.ContainsFunc(findings, isOverflow), "a route with four kinds of condition has no finding")
		unexpected = slices.DeleteFunc(unexpected, isOverflow)
	}
	for _, finding := range unexpected {
		t.Errorf("unexpected finding: %s", finding)
	}
	if t.Failed() {
		t.Logf("with -seed=%d, in the namespace %s:\n%s\nconfig:\n%s", *seed, c.namespace, c.manifests, config)
	}
}

// hasFourKindsOfCondition reports whether any route has that many.
// It takes two features to get there, so neither can expect the finding.
func hasFourKindsOfCondition(t *testing.T, config []byte) bool {
	var parsed struct {
		Routes   []map[string]any
		Services []struct{ Routes []map[string]any }
	}
	require.NoError(t, json.Unmarshal(config, &parsed))
	routes := parsed.Routes
	for _, service := range parsed.Services {
		routes = append(routes, service.Routes...)
	}
	return slices.ContainsFunc(routes, func(route map[string]any) bool {
		isAbsent := func(kind string) bool { return route[kind] == nil }
		return len(slices.DeleteFunc([]string{"hosts", "paths", "methods", "headers", "snis"}, isAbsent)) >= 4
	})
}

func translateFor(t *testing.T, flavor string, c *combination) (config []byte, findings []string) {
	objects, err := manifests.Read("generated", strings.NewReader(c.manifests), c.namespace)
	require.NoError(t, err, c.manifests)
	profile := kong.Profile{Flavor: kong.Flavor(flavor), Version: "3.9.3"}
	for _, l := range listeners {
		profile.Listeners = append(profile.Listeners, kong.Listener{
			Port:   l.Port,
			Stream: l.Kind != gateway.HTTP && l.Kind != gateway.HTTPS,
			TLS:    l.Kind == gateway.HTTPS || l.Kind == gateway.TLS,
			UDP:    l.Kind == gateway.UDP,
		})
	}
	result := translate.Translate(translate.Input{
		Graph:   controller.Settle(t.Context(), controller.Options{IngressClass: "kong"}, objects, manifests.Lookup(objects)),
		Now:     time.Now(),
		Kong:    profile,
		Options: translate.Options{RewriteURIs: true},
	})
	config, err = result.Config.Encode()
	require.NoError(t, err)
	for _, finding := range result.Findings {
		findings = append(findings, fmt.Sprintf("%s: %s", finding.Object, finding.Message))
	}
	return config, findings
}
