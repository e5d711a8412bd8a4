package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/test/bench/report"
)

const routeSet = "HTTPRoutes"

func gatewayClass() *gatewayv1.GatewayClass {
	return &gatewayv1.GatewayClass{
		ObjectMeta: metav1.ObjectMeta{Name: class, Annotations: map[string]string{"konghq.com/gatewayclass-unmanaged": "true"}},
		Spec:       gatewayv1.GatewayClassSpec{ControllerName: "konghq.com/kic-gateway-controller"},
	}
}

func routesGateway() *gatewayv1.Gateway {
	return &gatewayv1.Gateway{ObjectMeta: teamMeta("gateway", 0), Spec: gatewayv1.GatewaySpec{
		GatewayClassName: class,
		Listeners:        []gatewayv1.Listener{{Name: "http", Port: 80, Protocol: gatewayv1.HTTPProtocolType}},
	}}
}

func routePath(i int) string { return word('r', i) }

func httpRoute(i int) client.Object { return httpRouteTo(i, teamMeta("backend", 0)) }

func httpRouteTo(i int, service metav1.ObjectMeta) client.Object {
	backend := gatewayv1.BackendObjectReference{Name: gatewayv1.ObjectName(service.Name), Port: new(gatewayv1.PortNumber(80))}
	if service.Namespace != team(0) {
		backend.Namespace = new(gatewayv1.Namespace(service.Namespace))
	}
	parent := gatewayv1.ParentReference{Name: gatewayv1.ObjectName(routesGateway().Name)}
	return &gatewayv1.HTTPRoute{
		ObjectMeta: metav1.ObjectMeta{Namespace: team(0), Name: fmt.Sprint("route-", i)},
		Spec: gatewayv1.HTTPRouteSpec{
			CommonRouteSpec: gatewayv1.CommonRouteSpec{ParentRefs: []gatewayv1.ParentReference{parent}},
			Hostnames:       []gatewayv1.Hostname{gatewayv1.Hostname(fmt.Sprintf("route-%d.bench.test", i))},
			Rules: []gatewayv1.HTTPRouteRule{{
				Matches:     []gatewayv1.HTTPRouteMatch{{Path: &gatewayv1.HTTPPathMatch{Value: new("/" + routePath(i))}}},
				BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{BackendObjectReference: backend}}},
			}},
		},
	}
}

// resetGateway leaves a Gateway with no routes and no other controller's status.
func (s *site) resetGateway(ctx context.Context) error {
	if err := s.Client.DeleteAllOf(ctx, &gatewayv1.HTTPRoute{}, client.InNamespace(team(0))); err != nil {
		return err
	}
	delete(s.loaded, routeSet)
	return s.recreateGateway(ctx)
}

// recreateGateway leaves a Gateway with no other controller's status.
func (s *site) recreateGateway(ctx context.Context) error {
	for _, obj := range []client.Object{gatewayClass(), routesGateway()} {
		if err := s.Client.Delete(ctx, obj); client.IgnoreNotFound(err) != nil {
			return err
		}
		if err := s.Client.Create(ctx, obj); err != nil {
			return err
		}
	}
	return nil
}

// burstOfRoutes creates HTTPRoutes as fast as the API server takes them.
func (t *trial) burstOfRoutes(ctx context.Context, n int) error {
	if err := t.site.awaitGateway(ctx); err != nil {
		return fmt.Errorf("waiting for the Gateway to be programmed: %w", err)
	}
	want := &state{marks: maps.Clone(t.site.marks)}
	for i := range n {
		want.marks[routePath(i)] = true
	}
	writes, err := increase(func() (float64, error) { return t.site.routeStatusWrites(ctx) }, func() error {
		return t.countPushes(func() error {
			start := time.Now()
			if err := t.site.create(ctx, routeSet, n, httpRoute); err != nil {
				return err
			}
			complete, err := t.observer.await(ctx, want)
			if err != nil {
				return fmt.Errorf("waiting for the routes: %w", err)
			}
			t.cell.Add(report.Burst, complete.Sub(start).Seconds())
			return t.site.awaitRouteStatus(ctx)
		})
	})
	if err == nil {
		t.cell.Add(report.StatusWrites, writes/float64(n))
	}
	return err
}

func (s *site) awaitGateway(ctx context.Context) error {
	for g := routesGateway(); !meta.IsStatusConditionTrue(g.Status.Conditions, string(gatewayv1.GatewayConditionProgrammed)); {
		if err := pause(ctx, 100*time.Millisecond); err != nil {
			return err
		}
		if err := s.Client.Get(ctx, client.ObjectKeyFromObject(g), g); err != nil {
			return err
		}
	}
	return nil
}

// awaitRouteStatus waits until every route is accepted, and no status has been
// written for longer than any controller's cycle.
func (s *site) awaitRouteStatus(ctx context.Context) error {
	for {
		writes, err := increase(func() (float64, error) { return s.routeStatusWrites(ctx) }, func() error {
			return pause(ctx, syncPeriod+time.Second/2)
		})
		if err != nil {
			return fmt.Errorf("waiting for the routes' status: %w", err)
		}
		if writes > 0 {
			continue
		}
		var routes gatewayv1.HTTPRouteList
		if err := s.Client.List(ctx, &routes); err != nil || !slices.ContainsFunc(routes.Items, unaccepted) {
			return err
		}
	}
}

func unaccepted(route gatewayv1.HTTPRoute) bool {
	parents := route.Status.Parents
	return len(parents) == 0 || !meta.IsStatusConditionTrue(parents[0].Conditions, string(gatewayv1.RouteConditionAccepted))
}

// routeStatusWrites returns the API server's own count, which includes the writes that it refused.
func (s *site) routeStatusWrites(ctx context.Context) (float64, error) {
	metrics, err := s.serverMetrics(ctx)
	if err != nil {
		return 0, err
	}
	var writes float64
	for _, verb := range []string{"PUT", "PATCH", "APPLY"} {
		sum, _ := metrics.Sum("apiserver_request_total", "resource=httproutes", "subresource=status", "verb="+verb)
		writes += sum
	}
	return writes, nil
}
