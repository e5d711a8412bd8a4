package controller

import (
	"context"

	netv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/object/unserved"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

// classedKinds are the kinds that are ours by their class.
var classedKinds = []object.Kind{
	object.Ingress, object.TCPIngress, object.UDPIngress, object.KongConsumer, object.KongClusterPlugin, object.KongVault,
	object.KongConsumerGroup, object.KongServiceFacade,
}

// IngressClassReconciler stores our IngressClass, which says whether the objects that name no class are ours.
type IngressClassReconciler struct{ *shared }

// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingressclasses,verbs=list;watch

// SetupWithManager adds the reconciler's controller to a manager.
func (r *IngressClassReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.IngressClass).
		WatchesRawSource(r.changesTo(object.IngressClass)).
		Complete(r)
}

// Reconcile brings the store up to date on our IngressClass.
func (r *IngressClassReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.IngressClass, req)
	defer task.end()

	if task.id != r.opts.ourClass() {
		task.wake(r.mayBeUnclaimed()...)
		return reconcile.Result{}, nil
	}
	wasClass, wereOurs := r.classOfClassless()
	result, err := r.update(ctx, task)
	if class, areOurs := r.classOfClassless(); class != wasClass || areOurs != wereOurs {
		task.wake(r.classlessObjects()...)
	}
	return result, err
}

func (r *IngressClassReconciler) update(ctx context.Context, task *task) (reconcile.Result, error) {
	if r.isUnreadable(object.IngressClass, "") {
		task.put(&indexed{Version: store.Version{Doubt: "IngressClasses cannot be listed"}}, nil)
		return task.requeueIfMissing(nil)
	}
	class, found := r.cache.Get(task.id).(*netv1.IngressClass)
	if !found {
		return task.release()
	}
	if isDefaultClass(class) && !task.isRecalled() {
		return task.awaitRecall()
	}
	return task.putWithoutSecrets(ctx, class, store.NamedClass, references.IngressClass(class))
}

func (r *IngressClassReconciler) classlessObjects() (ids []object.ID) {
	for _, kind := range classedKinds {
		for _, obj := range r.cache.List(kind) {
			if _, named := namedClass(obj); !named {
				ids = append(ids, object.IDOf(obj))
			}
		}
	}
	return ids
}

// classOf reports whether an object is ours by its class, and why.
func (s *shared) classOf(obj object.Object) (class store.Class, ours bool) {
	if name, named := namedClass(obj); named {
		return store.NamedClass, name == s.opts.IngressClass
	}
	return s.classOfClassless()
}

// classOfClassless goes by the store, not the cache. The graph thus learns that our class
// is no longer the default before any classless object is released, and drops them all at once.
func (s *shared) classOfClassless() (class store.Class, ours bool) {
	stored := s.store.Latest(s.opts.ourClass())
	if stored != nil && stored.Doubt != "" {
		return store.UndecidedClass, true
	}
	return store.DefaultClass, stored.IsDefaultClass()
}

// namedClass reads an object's class as KIC does: from the annotation if there is one, else from the field, if the kind has it.
func namedClass(obj object.Object) (name string, named bool) {
	if name := obj.GetAnnotations()[annotations.IngressClass]; name != "" {
		return name, true
	}
	switch obj := obj.(type) {
	case *netv1.Ingress:
		if obj.Spec.IngressClassName != nil {
			return *obj.Spec.IngressClassName, true
		}
	case *unserved.KongCustomEntity:
		return obj.Spec.ControllerName, true
	}
	return "", false
}
