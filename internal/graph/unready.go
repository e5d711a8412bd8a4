package graph

import (
	"iter"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// How long a port may be without a ready endpoint before that is reported. A first
// deployment, or a rollout that replaces all Pods at once, should be over by then.
const (
	// quietWithoutPods is enough for a Pod to be scheduled and get an address.
	quietWithoutPods = time.Minute
	// quietWhileStarting is for a port whose endpoints are not ready yet: their Pods may have images to pull, and be slow to start.
	quietWhileStarting = 5 * time.Minute
)

// servicePort is a port of a Service, by its name.
type servicePort struct {
	service object.ID
	name    string
}

// outages are the ports of Services in use that have no endpoint to take traffic.
type outages struct {
	since map[servicePort]time.Time
	// lasting are those that have had none for long enough to be reported.
	lasting map[servicePort]bool
	// reviewAt, unless zero, is when the next of the others becomes lasting.
	reviewAt time.Time
}

// StaysUnready reports whether a port of a Service has had no ready endpoint for more than a moment.
func (g *Graph) StaysUnready(service object.ID, portName string) bool {
	return g.outages.lasting[servicePort{service, portName}]
}

func findOutages(g, previous *Graph, now time.Time) outages {
	found := outages{since: map[servicePort]time.Time{}, lasting: map[servicePort]bool{}}
	for id := range servicesToLookAt(g, previous) {
		svc, exists := g.Object(id).(*corev1.Service)
		if !exists {
			continue
		}
		endpointSlices := g.EndpointSlices(id.Namespace, id.Name)
		for name, quiet := range unreadyPorts(svc, endpointSlices) {
			port := servicePort{id, name}
			since, known := previous.outages.since[port]
			switch {
			case known:
			case previous.Phase == store.Loading:
				// Counting from now would have each restart withdraw the finding for a while.
				since = lastChange(svc, endpointSlices)
			default:
				since = now
			}
			found.since[port] = since
			reportAt := since.Add(quiet)
			if previous.outages.lasting[port] || !now.Before(reportAt) {
				found.lasting[port] = true
			} else {
				found.reviewAt = deadline.Earlier(found.reviewAt, reportAt)
			}
		}
	}
	return found
}

// lastChange returns when an outage began at the latest, as far as the objects tell.
func lastChange(svc *corev1.Service, endpointSlices []*discoveryv1.EndpointSlice) time.Time {
	last := svc.CreationTimestamp.Time
	for _, slice := range endpointSlices {
		for _, write := range slice.ManagedFields {
			if write.Time != nil && write.Time.After(last) {
				last = write.Time.Time
			}
		}
	}
	return last
}

func (o *outages) reportTheSame(other outages) bool { return maps.Equal(o.lasting, other.lasting) }

// servicesToLookAt returns the Services that had an outage, and those that may have changed since the previous graph.
func servicesToLookAt(g, previous *Graph) map[object.ID]bool {
	ids := map[object.ID]bool{}
	// Neither the initial state nor the deletion of a Service's last slice leaves an edit.
	if previous.Phase == store.Loading || g.snapshot.Removals != previous.snapshot.Removals {
		for id := range g.snapshot.OfKind(object.Service) {
			if previous.Phase == store.Loading || g.snapshot.Latest(id.As(object.ServiceEndpoints)) == nil {
				ids[id] = true
			}
		}
	}
	for id := range g.nodes {
		if id.Kind == object.Service || id.Kind == object.ServiceEndpoints {
			ids[id.As(object.Service)] = true
		}
	}
	for port := range previous.outages.since {
		ids[port.service] = true
	}
	return ids
}

// unreadyPorts yields the name of each port that no endpoint takes traffic for, and how long that may go unreported.
func unreadyPorts(svc *corev1.Service, endpointSlices []*discoveryv1.EndpointSlice) iter.Seq2[string, time.Duration] {
	return func(yield func(string, time.Duration) bool) {
		// A Service from a file has not been created yet, so its lack of slices says nothing.
		if svc.Spec.Type == corev1.ServiceTypeExternalName || svc.CreationTimestamp.IsZero() && len(endpointSlices) == 0 {
			return
		}
		for _, port := range svc.Spec.Ports {
			if hasEndpoint(endpointSlices, port.Name, takesTraffic) {
				continue
			}
			quiet := quietWithoutPods
			if hasEndpoint(endpointSlices, port.Name, func(discoveryv1.Endpoint) bool { return true }) {
				quiet = quietWhileStarting
			}
			if !yield(port.Name, quiet) {
				return
			}
		}
	}
}

func hasEndpoint(endpointSlices []*discoveryv1.EndpointSlice, portName string, wanted func(discoveryv1.Endpoint) bool) bool {
	isThePort := func(p discoveryv1.EndpointPort) bool { return p.Port != nil && ptr.Deref(p.Name, "") == portName }
	return slices.ContainsFunc(endpointSlices, func(slice *discoveryv1.EndpointSlice) bool {
		return slices.ContainsFunc(slice.Ports, isThePort) && slices.ContainsFunc(slice.Endpoints, wanted)
	})
}

// takesTraffic is true for an endpoint that is shutting down and still serves, since that gets the traffic while none is ready.
func takesTraffic(e discoveryv1.Endpoint) bool {
	c := e.Conditions
	return len(e.Addresses) > 0 && (ptr.Deref(c.Ready, true) || ptr.Deref(c.Terminating, false) && ptr.Deref(c.Serving, true))
}
