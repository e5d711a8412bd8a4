package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

func TestACopyInAnotherNamespaceTakesNoRequest(t *testing.T) {
	inEachFlavor(t, func(e *env, _ string) {
		other, watchBoth := e.neighbour()
		e.apply(plugin("guard", "key-auth"), ingress{name: "original", host: "app", plugins: "guard"}.yaml())
		e.start(watchBoth)
		e.now(e.answers(request{host: "app"}, 401))

		// Kong breaks a tie by ID, so of several copies some would win.
		var copies []string
		for _, name := range []string{"copy-a", "copy-b", "copy-c", "copy-d"} {
			copies = append(copies, ingress{name: name, host: "app", class: e.ns}.yaml())
		}
		other.apply(copies...)
		example := "for example GET http://" + host("app") + "/$"
		e.eventually(
			other.warned("Ingress/copy-a", "is a duplicate: all its requests go to a route in another namespace", example),
			other.warned("Ingress/copy-d", "is a duplicate"),
			e.warned("Ingress/original", "has the same match as a route in another namespace, and takes its requests", example),
		)
		e.now(e.answers(request{host: "app", fresh: true}, 401))
		warnings, err := e.warnings("Ingress/original")
		require.NoError(e.t, err)
		for _, warning := range warnings {
			require.NotContains(e.t, warning, "copy-")
			require.NotContains(e.t, warning, other.ns)
		}

		other.delete(copies...)
		e.eventually(e.cleared("Ingress/original", 1), e.metric("refgate_reordered_routes", 0))
	})
}

func TestKICsOrderIsKeptAndReportedUntilTheFlagGoes(t *testing.T) {
	e := newEnv(t)
	e.kong = e.newKong(gateway.Options{Flavor: "expressions"})
	admin := request{host: "app", path: "/admin"}
	e.apply(plugin("guard", "key-auth"), ingress{name: "site", host: "app"}.yaml(),
		ingress{name: "admin", host: "app", path: "/admin", pathType: "ImplementationSpecific", plugins: "guard"}.yaml())

	e.start("--route-order=kic")
	e.now(e.answers(admin, 200))
	e.eventually(
		e.metric("refgate_reordered_routes", 1),
		e.warned("Ingress/admin", "loses requests to .* of Ingress .*/site, which lacks its key-auth", "--route-order=kic keeps$"),
		e.warned("Ingress/site", "takes requests from .* of Ingress .*/admin"),
	)

	require.NoError(t, e.controller.Stop())
	e.start()
	e.eventually(e.answers(admin, 401), e.metric("refgate_reordered_routes", 1))
	e.now(e.answers(request{host: "app"}, 200))
}
