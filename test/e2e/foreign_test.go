package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/refgate/refgate/test/sandbox"
)

func (e *env) caches(kind string, objects float64) check {
	return e.metric("refgate_cached_objects", objects, "kind="+kind)
}

func TestIngressOfAnotherClassIsNotKept(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "listed", class: "other"}.yaml())
	e.start()
	e.apply(ingress{name: "watched", class: "other"}.yaml())
	e.flush()
	e.now(e.caches("Ingress", 1))

	e.apply(ingress{name: "listed"}.yaml())
	e.eventually(e.answers(request{host: "listed"}, 200), e.caches("Ingress", 2))
	e.apply(ingress{name: "listed", class: "other"}.yaml())
	e.eventually(e.answers(request{host: "listed"}, 404), e.caches("Ingress", 1))
}

func TestIngressWithNoClassIsNotKeptUntilOursIsTheDefault(t *testing.T) {
	e := newClusterEnv(t, sandbox.KongCRDs())
	classless := func(name string) string {
		return strings.Replace(ingress{name: name}.yaml(), "ingressClassName: $NS", "", 1)
	}
	e.apply(classless("listed"), classless("deleted"))
	e.start()
	e.apply(classless("watched"))
	e.delete(classless("deleted"))
	e.flush()
	e.now(e.caches("Ingress", 1))

	e.apply(`
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: $NS, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec: {controller: ingress-controllers.konghq.com/kong}`)
	e.eventually(e.answers(request{host: "listed"}, 200), e.answers(request{host: "watched"}, 200), e.caches("Ingress", 3))
}

// Routes that were left out come later than one that was kept. An open one must not be served ahead of the guarded one within it.
func TestGatewayThatBecomesOursIsServedWithAllItsRoutes(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	e.useProxy()
	foreignGateway := strings.Replace(gatewayWith("edge", httpListener), "gatewayClassName: $NS", "gatewayClassName: other-$NS", 1)
	forApp := func(route httpRoute) string { return strings.Replace(route.yaml(), host(route.name), host("app"), 1) }
	guarded := forApp(httpRoute{name: "admin", rule: "matches: [{path: {value: /admin}}], " + extension("guard")})
	e.apply(gatewayObject("v1", "GatewayClass", "other-$NS", "controllerName: example.com/other"), foreignGateway,
		plugin("guard", "key-auth"), guarded)
	e.start()
	e.now(e.caches("HTTPRoute", 0))

	e.delete(foreignGateway)
	e.eventually(e.caches("Gateway", 0))
	e.apply(forApp(httpRoute{name: "open"}))
	e.eventually(e.caches("HTTPRoute", 1))

	admin := request{host: "app", path: "/admin"}
	e.onlyAnswers([]request{admin}, []int{404}, func() {
		retried := e.refuse(http.StatusInternalServerError, forResource("httproutes"))
		e.apply(gatewayWith("edge", httpListener))
		e.eventually(retried)
		e.flush()
	})
	e.heal()
	e.eventually(e.answers(admin, 401), e.answers(request{host: "app"}, 200), e.says(guarded, "Programmed=True"))

	e.apply(foreignGateway)
	e.eventually(e.answers(admin, 404), e.caches("HTTPRoute", 0))
}
