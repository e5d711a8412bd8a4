package explain

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// backendOf returns what the backend of an open route gets, and Kong's answer if the request cannot get there.
func (in Input) backendOf(t trip) (*Backend, *Answer) {
	to, services := t.winner.Route.Backend, in.Objects.servicesOf(t.winner)
	b := &Backend{
		Services: asObjects(services), Name: to.Name, Protocol: cmp.Or(to.Protocol, model.ProtocolHTTP),
		Method: t.request.method, Query: t.request.rawQuery, Endpoints: in.Objects.endpointsOf(to, services),
	}
	b.Path, b.PathSteps = t.routedPath()
	t.setHost(b)
	failure := t.transform(b)
	if strings.HasPrefix(b.Protocol, model.ProtocolGRPC) && (b.Path != t.request.rawPath || b.Query != t.request.rawQuery) {
		b.Path, b.Query = t.request.rawPath, t.request.rawQuery
		b.PathSteps = []string{"Kong sends a gRPC backend the path as it came, whatever would change it"}
	}

	switch {
	case failure != nil:
		return b, failure
	case to.Missing != nil:
		return b, &Answer{Status: http.StatusServiceUnavailable, Cause: to.Missing.Error()}
	case len(b.Endpoints) == 0 && slices.ContainsFunc(services, in.lacksSlices):
		t.doubts.addf(AboutAnswer, "the files have no EndpointSlice for %s; Kong answers 503 while no endpoint is ready", b)
	case !slices.ContainsFunc(b.Endpoints, func(e Endpoint) bool { return e.Weight > 0 }):
		return b, &Answer{Status: http.StatusServiceUnavailable, Cause: "no endpoint of " + b.String() + " is ready"}
	case to.Balancing.Healthchecks != nil:
		t.doubts.addf(AboutAnswer, "Kong answers 503 if its health checks have found too few endpoints healthy")
	}
	return b, nil
}

// lacksSlices reports whether a Service is in the files and its EndpointSlices are not. Kubernetes makes those, so they seldom are.
func (in Input) lacksSlices(service object.ID) bool {
	return in.InFiles[service] && len(in.Objects.slicesOf(service)) == 0
}
