package translate

import (
	"net/http"
	"slices"

	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/filters"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// refuseUnmatchedCalls answers Unimplemented to a gRPC call that no route takes, as a
// gRPC server would. Kong's own answer is NotFound, which callers take to be about
// their data. Only the expressions router can put a route after all others.
func (t *translator) refuseUnmatchedCalls(routes []*gatewayRoute) {
	first := slices.IndexFunc(routes, func(r *gatewayRoute) bool { return r.ID.Kind == object.GRPCRoute && len(r.sites) > 0 })
	isDefaultBackend := func(r *route) bool { return r.entity.Priority != nil && *r.entity.Priority == 0 }
	if first < 0 || t.Kong.Flavor != kongconfig.Expressions || slices.ContainsFunc(t.routes, isDefaultBackend) {
		return
	}
	gateway := routes[first].sites[0].Listener.Gateway.Object
	tags, _ := tagsFor(object.IDOf(gateway), gateway.UID, nil)
	entity, contentType := newHTTPRoute("grpcroute.unmatched", tags, &noSettings, t.Kong.Flavor), expression.Header("Content-Type")
	entity.Expression = new(string(expression.Or(contentType.Equals("application/grpc"), contentType.HasPrefix("application/grpc+"))))
	entity.Priority = new(uint64(0))
	t.addRoute(&route{owner: gateway, entity: entity, generated: generated(filters.Terminate(http.StatusNotImplemented, "no route matches this call"))})
}
