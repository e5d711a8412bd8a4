package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// holdsBackends checks how many Services are in use, and how many of them and of their EndpointSlices are in memory.
func (e *env) holdsBackends(inUse, services, endpointSlices float64) check {
	return all(
		e.metric("refgate_backend_references", inUse, "kind=Service"), e.metric("refgate_backend_references", inUse, "kind=EndpointSlice"),
		e.metric("refgate_backend_references", 0, "state=unknown"),
		e.metric("refgate_cached_objects", services, "kind=Service"), e.metric("refgate_cached_objects", endpointSlices, "kind=EndpointSlice"),
	)
}

// The steps of TestLifecycle, with a Service and its EndpointSlice in place of the Secret.
func TestLifecycleOfBackends(t *testing.T) {
	t.Parallel()
	for kind, route := range map[string]func(name, service string) string{
		"Ingress": func(name, service string) string { return ingress{name: name, service: service}.yaml() },
		"HTTPRoute": func(name, service string) string {
			return httpRoute{name: name, backend: "{name: " + service + ", port: 80}"}.yaml()
		},
	} {
		t.Run(kind, func(t *testing.T) {
			e := newEnv(t)
			useGatewayClass(e)
			e.apply(gatewayWith("edge", httpListener))
			e.start()
			l := &backendLifecycle{kind: kind, route: route, pods: []*sandbox.Echo{
				e.newEcho(sandbox.EchoOptions{Name: "0"}), e.newEcho(sandbox.EchoOptions{Name: "1"}),
			}}
			e.runSteps([]step{
				{"Service first", l.serviceFirst},
				{"new endpoints", l.newEndpoints},
				{"deletion", l.deletion},
				{"re-creation", l.newEndpoints},
				{"replaced in one go", l.replacement},
				{"reference moved", l.move},
				{"slice moved to another Service", l.sliceMoves},
				{"two referrers and one leaves", l.oneOfTwoLeaves},
				{"controller restart", l.restart},
				{"last referrer leaves", l.lastLeaves},
				{"referrer first", l.referrerFirst},
			})
		})
	}
}

type backendLifecycle struct {
	kind  string
	route func(name, service string) string
	// pods take turns at being the endpoint, and current is the index of the one that is.
	pods    []*sandbox.Echo
	current int
}

func (l *backendLifecycle) write(e *env, name string) {
	e.t.Helper()
	l.current = 1 - l.current
	e.apply(service(name, l.pods[l.current], nil))
}

func (l *backendLifecycle) serves(e *env, route string) check {
	return e.arrives(request{host: route}, backendName, fmt.Sprint(l.current))
}

func (l *backendLifecycle) lacks(e *env, route, service string) check {
	status := map[string]int{"Ingress": 503, "HTTPRoute": 500}[l.kind]
	return all(e.answers(request{host: route}, status), e.warned(l.kind+"/"+route, "Service $NS/"+service))
}

func (l *backendLifecycle) serviceFirst(e *env) {
	l.write(e, "first")
	e.now(e.holdsBackends(0, 0, 0))
	e.onlyAnswers([]request{{host: "a"}}, []int{404, 200}, func() {
		e.apply(l.route("a", "first"))
		e.eventually(l.serves(e, "a"), e.holdsBackends(1, 1, 1))
	})
}

func (l *backendLifecycle) newEndpoints(e *env) {
	l.write(e, "first")
	e.eventually(l.serves(e, "a"), e.holdsBackends(1, 1, 1))
}

func (l *backendLifecycle) deletion(e *env) {
	e.delete(service("first", l.pods[l.current], nil))
	e.eventually(l.lacks(e, "a", "first"), e.holdsBackends(1, 0, 0), e.metric("refgate_backend_references", 2, "state=absent"))
}

func (l *backendLifecycle) replacement(e *env) {
	e.delete(service("first", l.pods[l.current], nil))
	l.newEndpoints(e)
}

func (l *backendLifecycle) move(e *env) {
	e.onlyAnswers([]request{{host: "a"}}, []int{200}, func() {
		l.write(e, "second")
		e.apply(l.route("a", "second"))
		e.eventually(l.serves(e, "a"), e.holdsBackends(1, 1, 1))
	})
}

func (l *backendLifecycle) sliceMoves(e *env) {
	slice := l.pods[l.current].EndpointSlice("second")
	e.apply(strings.Replace(slice, "service-name: second", "service-name: first", 1))
	e.eventually(e.answers(request{host: "a"}, 503), e.holdsBackends(1, 1, 0))
	e.apply(slice)
	e.eventually(l.serves(e, "a"), e.holdsBackends(1, 1, 1))
}

func (l *backendLifecycle) oneOfTwoLeaves(e *env) {
	e.apply(l.route("b", "second"))
	e.eventually(l.serves(e, "b"), e.holdsBackends(1, 1, 1))
	e.delete(l.route("a", "second"))
	e.eventually(e.answers(request{host: "a"}, 404))
	l.write(e, "second")
	e.eventually(l.serves(e, "b"), e.holdsBackends(1, 1, 1))
}

func (l *backendLifecycle) restart(e *env) {
	e.restart(func() { l.write(e, "second") })
	e.eventually(l.serves(e, "b"), e.holdsBackends(1, 1, 1))
	l.write(e, "second")
	e.eventually(l.serves(e, "b"))
}

func (l *backendLifecycle) lastLeaves(e *env) {
	e.delete(l.route("b", "second"))
	e.eventually(e.answers(request{host: "b"}, 404), e.holdsBackends(0, 0, 0))
}

func (l *backendLifecycle) referrerFirst(e *env) {
	e.apply(l.route("c", "third"))
	e.eventually(l.lacks(e, "c", "third"))
	l.write(e, "third")
	e.eventually(l.serves(e, "c"), e.holdsBackends(1, 1, 1))
}

func TestBackendThatCannotBeReadIsNotTakenForAbsent(t *testing.T) {
	t.Parallel()
	for kind, named := range map[string]string{"Service": "Service $NS/next", "EndpointSlice": "EndpointSlices of Service $NS/next"} {
		t.Run(kind, func(t *testing.T) {
			watchIs := func(e *env, state string) check {
				return e.metric("refgate_kind_watches", 1, "kind="+kind, "state="+state)
			}
			e := newEnv(t)
			e.useProxy()
			e.apply(ingress{name: "app"}.yaml(), service("next", e.newEcho(sandbox.EchoOptions{Name: "next"}), nil))
			e.start()

			e.onlyAnswers([]request{{host: "app"}}, []int{200}, func() {
				retried := e.refuse(http.StatusInternalServerError, forResource(strings.ToLower(kind)+"s"))
				e.apply(ingress{name: "app", service: "next"}.yaml())
				e.eventually(retried, e.warned("Ingress/app", named+" cannot be read"), watchIs(e, "failing"))
				e.now(e.arrives(request{host: "app"}, backendName, "echo"))
				e.heal()
				e.eventually(e.arrives(request{host: "app"}, backendName, "next"), watchIs(e, "watching"))
			})
		})
	}
}

func TestServiceThatWasAbsentIsFoundForANewRouteWhileItsWatchLags(t *testing.T) {
	e := newEnv(t)
	e.useProxy()
	e.apply(ingress{name: "bystander"}.yaml(), e.echo.EndpointSlice("late"), ingress{name: "early", service: "late"}.yaml())
	e.start()
	e.lag("services", false)

	e.onlyAnswers([]request{{host: "app"}}, []int{404, 200}, func() {
		e.apply(service("late", e.echo, nil), ingress{name: "app", service: "late"}.yaml())
		e.eventually(e.answers(request{host: "app"}, 200), e.answers(request{host: "early"}, 200))
	})
}

// Cost follows references: Services are listed only if a good part of them is in use, and only those are kept.
func TestServicesAreReadByNameUnlessManyAreInUse(t *testing.T) {
	const services = 40
	e := newEnv(t)
	var routes []string
	for i := range services {
		name := fmt.Sprint("app-", i)
		e.apply(service(name, e.echo, nil))
		routes = append(routes, ingress{name: name, service: name}.yaml())
	}
	lists := make(chan string, 1000)
	e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		query := r.URL.Query()
		selects := query.Has("fieldSelector") || query.Has("labelSelector") || query.Get("limit") == "1"
		switch isBackend := forResource("services")(r) || forResource("endpointslices")(r); {
		case !isBackend:
		case sandbox.IsWatch(r):
			assert.NotContains(t, []string{"", "0"}, query.Get("resourceVersion"), "a watch that replays everything: %s", r.URL)
		case !selects:
			lists <- r.URL.Path
		}
		return false
	})

	e.apply(routes[:2]...)
	e.start()
	e.now(e.answers(request{host: "app-1"}, 200), e.holdsBackends(2, 2, 2))
	require.Empty(t, lists)

	e.restart(func() { e.apply(routes[:services-1]...) })
	e.eventually(e.answers(request{host: "app-38"}, 200), e.holdsBackends(services-1, services-1, services-1))
	require.Len(t, lists, 1, "the EndpointSlices take one request by their labels")
	assert.Equal(t, e.expand("/api/v1/namespaces/$NS/services"), <-lists)
}
