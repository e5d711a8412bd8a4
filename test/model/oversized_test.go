package model

import (
	"errors"
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// greedy is the namespace whose objects outgrow the gateways' limit. It is no tenant, since it rests in no round.
const greedy = "greedy"

// oversize is tags that are too large for a gateway once each of a hundred routes has them.
var oversize = strings.Repeat("x", 150_000)

// oversizedTenant has a guarded Ingress that is now small and now far too large, under an open route for all its hosts.
type oversizedTenant struct {
	ingress *slot
	// isOversized says how the Ingress was last written.
	isOversized bool
}

func (r *run) startOversizedTenant() {
	require.NoError(r.t, r.cluster.CreateNamespace(r.t.Context(), greedy))
	require.NoError(r.t, r.cluster.Apply(r.t.Context(), greedy, `
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: auth}, plugin: basic-auth}
---
{apiVersion: v1, kind: Service, metadata: {name: app}, spec: {ports: [{port: 80}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: open}
spec: {ingressClassName: kong, rules: [`+greedyRule("'*.greedy.test'", "/")+`]}`))
	r.oversized.ingress = &slot{apiVersion: "networking.k8s.io/v1", kind: "Ingress", namespace: greedy, name: "admin"}
	r.oversized.write(r, true, 100)
}

func greedyRule(host, path string) string {
	return fmt.Sprintf("{host: %s, http: {paths: [{path: %s, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}}",
		host, path)
}

// growOrShrink is the operation: the tenant writes its Ingress at some size.
func (r *run) growOrShrink(d dice) {
	if d.IntN(3) == 0 {
		r.oversized.write(r, false, 1+d.IntN(3))
	} else {
		r.oversized.write(r, true, 100+d.IntN(20))
	}
}

func (o *oversizedTenant) write(r *run, oversized bool, hosts int) {
	tags := needs + "basic-auth"
	if oversized {
		tags += "," + oversize
	}
	rules := make([]string, hosts)
	for i := range rules {
		rules[i] = greedyRule(fmt.Sprintf("admin-%d.greedy.test", i), "/admin")
	}
	o.isOversized = oversized
	r.apply(o.ingress, fmt.Sprintf("  annotations: {konghq.com/plugins: auth, konghq.com/tags: %q}\nspec: {ingressClassName: kong, rules: [%s]}",
		tags, strings.Join(rules, ", ")))
}

// shrinkOversized repairs the Ingress, whose previous version a controller may hold back, and reports whether it had to.
func (r *run) shrinkOversized() bool {
	if !r.oversized.isOversized {
		return false
	}
	r.oversized.write(r, false, 1)
	return true
}

// isOutline reports whether a route without a service stands in for an oversized object. Kong answers it with 503 by itself.
func isOutline(name string) bool { return strings.Contains(name, ".oversized.") }

// checkOversized requires that nothing but the greedy tenant gives way, and that the host which
// all versions of its Ingress have never falls to its open route.
func (a *auditor) checkOversized(config declarative.Config) error {
	routes, hasOpen, hasAdmin := config.Routes, false, false
	for _, service := range config.Services {
		routes = append(routes, service.Routes...)
	}
	for _, route := range routes {
		name, match := *route.Name, inline(route)
		if isOutline(name) {
			a.seen.Outlined++
			if !strings.HasPrefix(name, "ingress.greedy.admin.") {
				return fmt.Errorf("route %s has given way to another tenant's growth", name)
			}
		}
		hasOpen = hasOpen || strings.HasPrefix(name, "greedy.open.")
		hasAdmin = hasAdmin || strings.Contains(match, "admin-0.greedy.test")
	}
	if hasOpen && !hasAdmin {
		return errors.New("the requests for admin-0.greedy.test/admin fall to the open route")
	}
	return nil
}
