package controller

import (
	"slices"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// kongController is the spec.controller of an IngressClass for Kong.
const kongController = "ingress-controllers.konghq.com/kong"

// noteIfUnclaimed tells the store whether a consumer or global plugin is left to nobody because it names no class.
func (t *task) noteIfUnclaimed() {
	obj := t.cache.Get(t.id)
	if _, ours := t.classOfClassless(); ours || !lacksClass(obj) || t.anotherKongIsDefault() {
		obj = nil
	}
	t.store.SetUnclaimed(t.id, obj)
}

// lacksClass reports whether an object, which may be nil, is a consumer or global plugin that needs a class and names none.
// Any other KongClusterPlugin is missed by the routes that name it, and they get a finding.
func lacksClass(obj object.Object) bool {
	var needsClass bool
	switch obj := obj.(type) {
	case *kongv1.KongConsumer:
		needsClass = !obj.Spec.ControlPlaneRef.IsKonnect()
	case *kongv1.KongClusterPlugin:
		needsClass = annotations.IsGlobal(obj)
	}
	if !needsClass {
		return false
	}
	_, named := namedClass(obj)
	return !named
}

// anotherKongIsDefault reports whether the objects that name no class are those of another install.
func (s *shared) anotherKongIsDefault() bool {
	return slices.ContainsFunc(s.cache.List(object.IngressClass), func(obj object.Object) bool {
		class, _ := obj.(*netv1.IngressClass)
		return class.Name != s.opts.IngressClass && class.Spec.Controller == kongController && isDefaultClass(class)
	})
}

// mayBeUnclaimed returns the objects to look at again when the IngressClass of another install changes.
func (s *shared) mayBeUnclaimed() (ids []object.ID) {
	if _, ours := s.classOfClassless(); ours {
		return nil
	}
	for _, obj := range slices.Concat(s.cache.List(object.KongConsumer), s.cache.List(object.KongClusterPlugin)) {
		if lacksClass(obj) {
			ids = append(ids, object.IDOf(obj))
		}
	}
	return ids
}
