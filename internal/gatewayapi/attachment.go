package gatewayapi

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Attachment is a route, with the listeners that each of its parents attaches it to, or the reason why a parent rejects it.
type Attachment struct {
	*Route
	// Unresolved and Unsupported are set by the caller, which finds them when it translates the rules.
	Unresolved, Unsupported *Fault
	// Unusable is true if Unsupported keeps every rule from being served.
	Unusable bool

	parents      []parentRef
	refusedHosts map[string]bool
}

// parentRef is what comes of one of a route's parentRefs.
type parentRef struct {
	ref       gatewayv1.ParentReference
	parent    *Parent
	listeners []*Listener
	rejected  *Fault
	// inPart says why some of the route's hostnames are not served.
	inPart *Fault
}

// Site is a hostname that a route has on a listener.
type Site struct {
	Listener *Listener
	// Host is empty for any.
	Host string
	// Except are hostnames within Host that belong to listeners which the route is not on.
	Except []string
}

// Attach attaches a route to those of its parents that are among the given ones.
// namespace is the route's Namespace object, or nil if that cannot be read.
func Attach(route *Route, parents map[object.ID]*Parent, namespace *corev1.Namespace) *Attachment {
	a := &Attachment{Route: route}
	spec, _ := Common(route.Object)
	for _, ref := range spec.ParentRefs {
		if id, ok := ParentID(route.ID.Namespace, ref); ok && parents[id] != nil {
			p := parentRef{ref: ref, parent: parents[id]}
			p.listeners, p.rejected = a.listenersOf(p, namespace)
			a.parents = append(a.parents, p)
		}
	}
	return a
}

// listenersOf returns the parent's listeners that take the route. It applies one check after another,
// and if a check leaves no listener, that check is the reason for the rejection.
func (a *Attachment) listenersOf(p parentRef, namespace *corev1.Namespace) ([]*Listener, *Fault) {
	listeners := slices.Clone(p.parent.Listeners)
	noneLeftAfter := func(keep func(*Listener) bool) bool {
		listeners = slices.DeleteFunc(listeners, func(l *Listener) bool { return !keep(l) })
		return len(listeners) == 0
	}
	parent := object.IDOf(p.parent.Object)
	switch {
	case parent.Kind == object.ListenerSet && p.parent.rejected != nil:
		return nil, Faultf(gatewayv1.RouteReasonNoMatchingParent, "%s is not attached to its Gateway", parent)
	case noneLeftAfter(func(l *Listener) bool {
		return (p.ref.SectionName == nil || *p.ref.SectionName == l.Spec.Name) && (p.ref.Port == nil || *p.ref.Port == l.Spec.Port)
	}):
		return nil, Faultf(gatewayv1.RouteReasonNoMatchingParent, "%s has no listener with that sectionName and port", parent)
	case noneLeftAfter(func(l *Listener) bool { return slices.Contains(l.kinds, a.ID.Kind) }):
		return nil, Faultf(gatewayv1.RouteReasonNotAllowedByListeners, "no chosen listener of %s allows the kind %s", parent, a.ID.Kind)
	case noneLeftAfter(func(l *Listener) bool { return l.allows(a.ID.Namespace, namespace) }):
		fault := Faultf(gatewayv1.RouteReasonNotAllowedByListeners,
			"no chosen listener of %s allows routes from the namespace %s", parent, a.ID.Namespace)
		if namespace == nil {
			fault.Cause += ", whose labels the controller cannot read"
		}
		return nil, fault
	case noneLeftAfter(func(l *Listener) bool { return len(a.hostsOn(l)) > 0 }):
		return nil, Faultf(gatewayv1.RouteReasonNoMatchingListenerHostname,
			"no chosen listener of %s has a hostname in common with the route", parent)
	}
	return listeners, nil
}

func (l *Listener) allows(name string, namespace *corev1.Namespace) bool {
	rule := value(value(l.Spec.AllowedRoutes).Namespaces)
	allowed, err := admitsNamespace(value(rule.From), rule.Selector, l.Parent.Object.GetNamespace(), name, namespace)
	if err != nil {
		l.Caveat = l.Caveat.And(Faultf(gatewayv1.ListenerReasonInvalid, "allowedRoutes.namespaces.selector allows no route: %v", err))
	}
	return allowed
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

// IsRejection reports whether a status entry gives cause as the reason why its parent rejects the route.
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
		narrower, seen := l.Narrower(), map[string]bool{}
		for _, host := range a.HostsOn(l) {
			if seen[host] || slices.ContainsFunc(narrower, func(other string) bool { return model.Covers(other, host) }) {
				continue
			}
			seen[host] = true
			site := Site{Listener: l, Host: host}
			for _, other := range narrower {
				isOn := func(m *Listener) bool { return m.Gateway == l.Gateway && m.Spec.Port == l.Spec.Port && m.Host == other }
				if model.Covers(host, other) && !slices.ContainsFunc(served, isOn) {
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
	return convert(a.parents, func(p parentRef) gatewayv1.RouteParentStatus {
		rejected := p.rejected
		if a.Unusable {
			rejected = rejected.And(a.Unsupported)
		}
		var notServed *Fault
		if !slices.ContainsFunc(p.listeners, (*Listener).IsServed) {
			notServed = Faultf("NotServed", "the route is on no listener of %s that is served", object.IDOf(p.parent.Object))
		}
		conditions := []metav1.Condition{
			Condition(a.Object, Accepted, rejected),
			Condition(a.Object, ResolvedRefs, a.Unresolved),
			Condition(a.Object, Programmed, notServed),
		}
		if partial := a.Unsupported.And(p.inPart); rejected == nil && partial != nil {
			// The specification fixes how this message starts.
			dropped := Faultf(partial.Reason, "Dropped Rule: %s", partial.Cause)
			conditions = append(conditions, trueDespite(a.Object, string(gatewayv1.RouteConditionPartiallyInvalid), dropped))
		}
		return gatewayv1.RouteParentStatus{ParentRef: p.ref, Conditions: conditions}
	})
}
