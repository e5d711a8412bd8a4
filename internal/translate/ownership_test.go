package translate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
)

// The sources derive many routes from one rule. None of those may be on a host that its namespace has not been given.
func TestEveryRouteIsOnAHostThatItsNamespaceHolds(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario.Scenario, flavor kong.Flavor) {
		in := s.Input(t.Context(), flavor)
		if in.Options.Fleet.IsDedicated() || in.Options.PlatformNamespaces != nil {
			t.Skip("some of its namespaces need no hold")
		}
		in.Options.HostOwnership, in.KeepModel = true, true
		result := translate.Translate(in)
		require.Empty(t, result.Panics)
		for _, route := range result.Model.Routes {
			var hosts []string
			switch match := route.Match.(type) {
			case *model.RequestMatch:
				hosts = match.Hosts
				assert.NotEmpty(t, hosts, "route %s", route.Name)
			case *model.StreamMatch:
				hosts = match.SNIs
			}
			for _, host := range hosts {
				isHeld := false
				for _, hold := range result.Holds {
					isHeld = isHeld || hold.Namespace == route.Owner.ID.Namespace && hold.Host == strings.ToLower(host)
				}
				assert.True(t, isHeld, "route %s is on %s", route.Name, host)
			}
		}

		// The controller relies on this, to record new holds without translating again.
		want := render(t, s, result)
		for _, in.Holds = range []ownership.Record{{Agreed: result.Holds}, {Remembered: result.Holds}} {
			assert.Equal(t, want, render(t, s, translate.Translate(in)))
		}
	})
}

func TestRecordedHolderKeepsItsListenerFromAnOlderSet(t *testing.T) {
	const set = `
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {namespace: %s, name: web, creationTimestamp: "%d-01-01T00:00:00Z"}
spec:
  parentRef: {namespace: default, name: edge}
  listeners: [{name: web, protocol: HTTP, port: 80, hostname: shop.example.com}]`
	open := strings.Replace(gatewayManifests, "listeners:", "allowedListeners: {namespaces: {from: All}}, listeners:", 1)
	in := inputOf(t, kong.Expressions, open+fmt.Sprintf(set, "rival", 2020)+fmt.Sprintf(set, "shop", 2025))
	in.Options.HostOwnership = true
	in.Holds.Agreed = []ownership.Hold{ownership.NewHold("shop", ownership.Certificate, "shop.example.com")}

	findings := translate.Translate(in).Findings
	require.Len(t, findings, 1)
	assert.Equal(t, "rival", findings[0].Object.Namespace)
	assert.Contains(t, findings[0].Message, "belongs to another namespace")
}

// A hold that a result lacks is released, and a rival that waits then has the host for good.
func TestHolderKeepsAHostThatItNamesButCannotBeServedOn(t *testing.T) {
	const ingress = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: app, annotations: {konghq.com/host-aliases: alias.test}}
spec:
  ingressClassName: kong
  rules:
  - host: app.test
    http: {paths: [{path: "/~/(", pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}]}`
	const route = `
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: app, annotations: {konghq.com/host-aliases: "alias.test, %s"}}
spec: {parentRefs: [{name: edge}], hostnames: [app.test], rules: [{backendRefs: [{name: web, port: 80}]}]}`
	aliases := listOf(9000, func(i int) string { return fmt.Sprintf("alias-%d.test", i) })
	for name, manifests := range map[string]string{
		"its only path is invalid": ingress,
		"there is no room for it":  gatewayManifests + fmt.Sprintf(route, aliases),
	} {
		t.Run(name, func(t *testing.T) {
			in := inputOf(t, kong.TraditionalCompatible, manifests)
			in.Options.HostOwnership, in.Options.MaxMemory = true, 500_000
			assert.Empty(t, translate.Translate(in).Holds, "it wins no host")

			in.Holds.Agreed = []ownership.Hold{
				ownership.NewHold("default", ownership.Routes, "alias.test"), ownership.NewHold("default", ownership.Routes, "app.test"),
			}
			assert.Equal(t, in.Holds.Agreed, translate.Translate(in).Holds)
		})
	}
}
