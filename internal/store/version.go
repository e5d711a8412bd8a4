package store

import (
	"cmp"
	"maps"
	"slices"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Version is one state of an object, with all that it references. It never changes once it is stored.
type Version struct {
	// Object is nil for a set, and for an object that cannot be read.
	Object object.Object
	// Members are the objects of a set, such as the EndpointSlices of one Service.
	Members []object.Object
	// Secrets are the Secrets and ConfigMaps that are held for it, sorted by CompareRefs.
	Secrets []reftrack.Ref
	// Uses are the other objects that it depends on, sorted.
	Uses []object.ID
	// Granted and Denied are the objects of other namespaces that it names, sorted. It may use only the first.
	Granted, Denied []object.ID
	Class           Class
	// LostParent is true for a route that has been served under a parent which we may no longer list.
	LostParent bool
	// Doubt, unless empty, says what the reconciler needed to know for this version and could not find out.
	Doubt string
	// Revision is given by the store. A later version has a higher one.
	Revision uint64
}

// Class says why an object is taken to be ours.
type Class uint8

const (
	// NamedClass means that the object names our class, or is of a kind that has none.
	NamedClass Class = iota
	// DefaultClass means that it names no class, and that ours is the default.
	DefaultClass
	// UndecidedClass means that we may not list the IngressClass, Gateway or GatewayClass that would tell.
	UndecidedClass
)

// Holds reports whether a Secret or ConfigMap is held for the version.
func (v *Version) Holds(ref reftrack.Ref) bool {
	_, found := slices.BinarySearchFunc(v.Secrets, ref, CompareRefs)
	return found
}

// Names reports whether the version uses an object.
func (v *Version) Names(id object.ID) bool {
	_, found := slices.BinarySearchFunc(v.Uses, id, object.ID.Compare)
	return found
}

// IsDefaultClass reports whether the version, which may be nil, is of an IngressClass that is marked as the default.
func (v *Version) IsDefaultClass() bool {
	return v != nil && v.Object != nil && v.Object.GetAnnotations()[netv1.AnnotationIsDefaultIngressClass] == "true"
}

// CompareRefs orders references by kind, namespace and name.
func CompareRefs(a, b reftrack.Ref) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// SameContent reports whether two versions would give the same config, were neither in doubt.
func (v *Version) SameContent(other *Version) bool {
	return Equivalent(v.Object, other.Object) && slices.EqualFunc(v.Members, other.Members, Equivalent) &&
		slices.Equal(v.Secrets, other.Secrets) && slices.Equal(v.Uses, other.Uses) &&
		slices.Equal(v.Granted, other.Granted) && slices.Equal(v.Denied, other.Denied) &&
		v.Class == other.Class && v.LostParent == other.LostParent
}

// Equivalent reports whether two states of an object, which may be nil, differ in status at most.
func Equivalent(a, b object.Object) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a == b {
		return true
	}
	if a.GetGeneration() == 0 && a.GetResourceVersion() != b.GetResourceVersion() { // The kind does not count its changes.
		return false
	}
	return a.GetName() == b.GetName() && object.SameSpec(a, b) &&
		maps.Equal(a.GetLabels(), b.GetLabels()) && maps.Equal(a.GetAnnotations(), b.GetAnnotations())
}

// IsOnDemand reports whether objects of a kind are stored only while another object uses them.
func IsOnDemand(kind object.Kind) bool {
	switch kind {
	case object.Service, object.ServiceEndpoints, object.ServicePolicies, object.Namespace,
		object.KongUpstreamPolicy, object.KongIngress, object.IngressClassParameters:
		return true
	default:
		return false
	}
}
