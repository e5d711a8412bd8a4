package backend

import (
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/model"
)

// portTargets are the targets of one port of a Service.
type portTargets struct {
	name string
	port int32
	list []model.Target
}

// targets returns where the traffic for a port of a Service goes, sorted. Only a draining target has a weight.
func (b *Builder) targets(svc *Service, port corev1.ServicePort) []model.Target {
	for _, known := range svc.targets {
		if known.name == port.Name && known.port == port.Port {
			return known.list
		}
	}
	list := b.findTargets(svc, port)
	if limit, isLimited := b.in.MaxTargets[svc.Owner.ID]; isLimited && len(list) > limit {
		list = slices.DeleteFunc(list, func(target model.Target) bool { return target.Weight != nil })
		list = list[:min(len(list), limit)]
	}
	svc.targets = append(svc.targets, portTargets{port.Name, port.Port, list})
	return list
}

func (b *Builder) findTargets(svc *Service, port corev1.ServicePort) []model.Target {
	obj := svc.Object
	switch {
	case b.opts.ServiceUpstream || svc.Settings.ServiceUpstream:
		host := obj.Name + "." + obj.Namespace + ".svc"
		if b.opts.ClusterDomain != "" {
			host += "." + b.opts.ClusterDomain
		}
		return []model.Target{{Address: hostPort(host, port.Port)}}
	case obj.Spec.Type == corev1.ServiceTypeExternalName:
		return []model.Target{{Address: hostPort(obj.Spec.ExternalName, port.Port)}}
	}

	states := endpointStates(b.in.Graph.EndpointSlices(obj.Namespace, obj.Name), port.Name, b.opts.DrainSupport)
	// As in kube-proxy, endpoints that are shutting down take the traffic while there are no others.
	active := terminating
	for _, state := range states {
		active = max(active, state)
	}
	targets := make([]model.Target, 0, len(states))
	for address, state := range states {
		switch {
		case state == active:
			targets = append(targets, model.Target{Address: address})
		case b.opts.DrainSupport:
			targets = append(targets, model.Target{Address: address, Weight: new(0)})
		}
	}
	slices.SortFunc(targets, func(a, b model.Target) int { return strings.Compare(a.Address, b.Address) })
	return targets
}

// endpointState says how fit an endpoint is for traffic. A greater one is fitter.
type endpointState int

const (
	// stopping is terminating and no longer serving.
	stopping endpointState = iota
	// terminating is still serving.
	terminating
	ready
)

// endpointStates returns the endpoints of a named port by their address, less those that are merely not ready.
func endpointStates(endpointSlices []*discoveryv1.EndpointSlice, portName string, drain bool) map[string]endpointState {
	states := map[string]endpointState{}
	for _, slice := range endpointSlices {
		i := slices.IndexFunc(slice.Ports, func(p discoveryv1.EndpointPort) bool {
			return p.Port != nil && ptr.Deref(p.Name, "") == portName
		})
		if i < 0 {
			continue
		}
		for _, endpoint := range slice.Endpoints {
			state, listed := stateOf(endpoint.Conditions, drain)
			if listed && len(endpoint.Addresses) > 0 {
				address := hostPort(endpoint.Addresses[0], *slice.Ports[i].Port)
				states[address] = max(states[address], state)
			}
		}
	}
	return states
}

func stateOf(c discoveryv1.EndpointConditions, drain bool) (state endpointState, listed bool) {
	isTerminating := ptr.Deref(c.Terminating, false)
	switch {
	// With publishNotReadyAddresses, a terminating endpoint counts as ready unless it is to be drained.
	case ptr.Deref(c.Ready, true) && (!isTerminating || !drain):
		return ready, true
	case isTerminating && ptr.Deref(c.Serving, true):
		return terminating, true
	default:
		return stopping, isTerminating
	}
}

func hostPort(host string, port int32) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }
