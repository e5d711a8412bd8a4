package gatewayapi

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// Attachment is a route and what its parents make of it.
type Attachment struct {
	*Route
	// Unresolved and Unsupported are for whoever translates the rules to set.
	Unresolved, Unsupported *Fault
	// Unusable says that because of Unsupported no rule is served.
	Unusable bool

	parents []parent
}

type parent struct {
	ref       gatewayv1.ParentReference
	gateway   *Gateway
	listeners []*Listener
	rejected  *Fault
}

// Site is a hostname that a route has on a listener.
type Site struct {
	Listener *Listener
	// Host is empty for any.
	Host string
	// Except are hostnames within Host that belong to listeners which the route is not on.
	Except []string
}

// Attach offers a route to those of its parents that are among the Gateways. namespace is the route's, and nil if it cannot be read.
func Attach(route *Route, gateways map[object.ID]*Gateway, namespace *corev1.Namespace) *Attachment {
	a := &Attachment{Route: route}
	spec, _ := Common(route.Object)
	for _, ref := range spec.ParentRefs {
		if id, ok := ParentID(route.ID.Namespace, ref); ok && gateways[id] != nil {
			p := parent{ref: ref, gateway: gateways[id]}
			p.listeners, p.rejected = a.listenersOf(p, namespace)
			a.parents = append(a.parents, p)
		}
	}
	return a
}

// listenersOf narrows a parent's listeners step by step. The step that leaves none gives the reason.
func (a *Attachment) listenersOf(p parent, namespace *corev1.Namespace) ([]*Listener, *Fault) {
	listeners := slices.Clone(p.gateway.Listeners)
	none := func(keep func(*Listener) bool) bool {
		listeners = slices.DeleteFunc(listeners, func(l *Listener) bool { return !keep(l) })
		return len(listeners) == 0
	}
	gateway := object.IDOf(p.gateway.Object)
	switch {
	case none(func(l *Listener) bool {
		return (p.ref.SectionName == nil || *p.ref.SectionName == l.Spec.Name) && (p.ref.Port == nil || *p.ref.Port == l.Spec.Port)
	}):
		return nil, Faultf(gatewayv1.RouteReasonNoMatchingParent, "%s has no listener with that sectionName and port", gateway)
	case none(func(l *Listener) bool { return slices.Contains(l.kinds, a.ID.Kind) }):
		return nil, Faultf(gatewayv1.RouteReasonNotAllowedByListeners, "no chosen listener of %s allows the kind %s", gateway, a.ID.Kind)
	case none(func(l *Listener) bool { return l.allows(a.ID.Namespace, namespace) }):
		fault := Faultf(gatewayv1.RouteReasonNotAllowedByListeners, "no chosen listener of %s allows routes from the namespace %s", gateway, a.ID.Namespace)
		if namespace == nil {
			fault.Cause += ", whose labels the controller cannot read"
		}
		return nil, fault
	case none(func(l *Listener) bool { return len(a.hostsOn(l)) > 0 }):
		return nil, Faultf(gatewayv1.RouteReasonNoMatchingListenerHostname, "no chosen listener of %s has a hostname in common with the route", gateway)
	}
	return listeners, nil
}

func (l *Listener) allows(name string, namespace *corev1.Namespace) bool {
	allowed := value(value(l.Spec.AllowedRoutes).Namespaces)
	if value(allowed.From) != gatewayv1.NamespacesFromSelector {
		from := value(allowed.From)
		return from == gatewayv1.NamespacesFromAll || from != gatewayv1.NamespacesFromNone && name == l.Gateway.Object.Namespace
	}
	selector, err := metav1.LabelSelectorAsSelector(allowed.Selector)
	if err != nil {
		l.Caveat = l.Caveat.And(Faultf(gatewayv1.ListenerReasonInvalid, "allowedRoutes.namespaces.selector allows no route: %v", err))
		return false
	}
	if namespace != nil {
		return selector.Matches(labels.Merge(namespace.Labels, labels.Set{corev1.LabelMetadataName: name}))
	}
	// Only one label is known. Taking the others for absent would satisfy NotIn.
	requirements, _ := selector.Requirements()
	return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() != corev1.LabelMetadataName }) &&
		selector.Matches(labels.Set{corev1.LabelMetadataName: name})
}

// Rejections returns why parents do not take the route.
func (a *Attachment) Rejections() (faults []*Fault) {
	for _, p := range a.parents {
		if p.rejected != nil {
			faults = append(faults, p.rejected)
		}
	}
	return faults
}

// IsRejection reports whether a cause is why the parent of a status entry does not take the route.
func IsRejection(entry gatewayv1.RouteParentStatus, cause string) bool {
	accepted := meta.FindStatusCondition(entry.Conditions, Accepted)
	return accepted.Reason != string(gatewayv1.RouteReasonUnsupportedValue) && accepted.Message == cause
}

// Listeners returns the listeners that the route is attached to, served or not.
func (a *Attachment) Listeners() (listeners []*Listener) {
	for _, p := range a.parents {
		for _, l := range p.listeners {
			if !slices.Contains(listeners, l) {
				listeners = append(listeners, l)
			}
		}
	}
	return listeners
}

// Sites returns where the route is served. A request belongs to the listener with
// the narrowest hostname that fits it, and only that listener's routes may have it.
func (a *Attachment) Sites() (sites []Site) {
	served := slices.DeleteFunc(a.Listeners(), func(l *Listener) bool { return !l.IsServed() })
	for _, l := range served {
		narrower := l.Narrower()
		for _, host := range a.hostsOn(l) {
			if slices.ContainsFunc(narrower, func(other string) bool { return Covers(other, host) }) ||
				slices.ContainsFunc(sites, func(s Site) bool { return s.Listener == l && s.Host == host }) {
				continue
			}
			site := Site{Listener: l, Host: host}
			for _, other := range narrower {
				isOn := func(m *Listener) bool { return m.Gateway == l.Gateway && m.Spec.Port == l.Spec.Port && m.Host == other }
				if Covers(host, other) && !slices.ContainsFunc(served, isOn) {
					site.Except = append(site.Except, other)
				}
			}
			sites = append(sites, site)
		}
	}
	return sites
}

// Conclude counts the route on its listeners, and returns its status for each parent.
func (a *Attachment) Conclude() []gatewayv1.RouteParentStatus {
	if !a.Unusable {
		for _, l := range a.Listeners() {
			l.attached++
		}
	}
	return convert(a.parents, func(p parent) gatewayv1.RouteParentStatus {
		rejected := p.rejected
		if a.Unusable {
			rejected = rejected.And(a.Unsupported)
		}
		var idle *Fault
		if !slices.ContainsFunc(p.listeners, (*Listener).IsServed) {
			idle = Faultf("NotServed", "the route is on no listener of %s that is served", object.IDOf(p.gateway.Object))
		}
		conditions := []metav1.Condition{Condition(a.Object, Accepted, rejected), Condition(a.Object, ResolvedRefs, a.Unresolved), Condition(a.Object, Programmed, idle)}
		if rejected == nil && a.Unsupported != nil {
			// The specification fixes how this message starts.
			dropped := Faultf(a.Unsupported.Reason, "Dropped Rule: %s", a.Unsupported.Cause)
			conditions = append(conditions, despite(a.Object, string(gatewayv1.RouteConditionPartiallyInvalid), dropped))
		}
		return gatewayv1.RouteParentStatus{ParentRef: p.ref, Conditions: conditions}
	})
}
