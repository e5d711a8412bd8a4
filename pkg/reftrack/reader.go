package reftrack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ client.Reader = (*Tracker)(nil)

// Get copies a tracked object into obj, first waiting for its read if that is
// still under way. The type of obj selects the kind. The copy has no
// resourceVersion and only what is kept, so it is not fit to be written back.
//
// The error satisfies apierrors.IsNotFound only if the object is known to be
// absent. For an object that no referrer tracks it wraps [ErrNotTracked].
func (t *Tracker) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	kind, err := t.kinds.of(obj)
	if err != nil {
		return err
	}
	ref := kind.refTo(key)
	for {
		result, answered := t.lookup(ref)
		switch {
		case result.State == Present:
			return result.Object.Into(obj)
		case result.Err != nil:
			return fmt.Errorf("reading %s: %w", ref, result.Err)
		case result.State == Absent:
			return apierrors.NewNotFound(kind.resource.GroupResource(), ref.Name)
		}
		select {
		case <-answered:
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", ref, ctx.Err())
		case <-t.stopped.Done():
			return fmt.Errorf("waiting for %s: the reference tracker has stopped", ref)
		}
	}
}

// Into copies the object into obj, as [Tracker.Get] does. It fails if obj is not of the kind's type.
func (o *Object) Into(obj client.Object) error {
	secret, isSecret := obj.(*corev1.Secret)
	configMap, isConfigMap := obj.(*corev1.ConfigMap)
	switch {
	case isSecret && o.Ref.Kind == Secret:
		*secret = o.asSecret()
	case isConfigMap && o.Ref.Kind == ConfigMap:
		*configMap = o.asConfigMap()
	case typeOf(obj) == o.content.objectType:
		return o.content.decodeInto(obj)
	default:
		return fmt.Errorf("%s cannot be copied into a %T", o.Ref, obj)
	}
	return nil
}

func (o *Object) asSecret() corev1.Secret {
	secret := corev1.Secret{ObjectMeta: o.meta(), Type: o.Type, Data: map[string][]byte{}}
	for key, value := range o.Data {
		secret.Data[key] = bytes.Clone(value)
	}
	return secret
}

func (o *Object) asConfigMap() corev1.ConfigMap {
	configMap := corev1.ConfigMap{ObjectMeta: o.meta(), Data: map[string]string{}, BinaryData: map[string][]byte{}}
	for key, value := range o.Data {
		if slices.Contains(o.binaryKeys, key) {
			configMap.BinaryData[key] = bytes.Clone(value)
		} else {
			configMap.Data[key] = string(value)
		}
	}
	return configMap
}

// List always fails: the held objects must not be taken for all that exist.
func (*Tracker) List(context.Context, client.ObjectList, ...client.ListOption) error {
	return fmt.Errorf("the reference tracker holds only referenced objects and cannot list: %w", errors.ErrUnsupported)
}

// lookup returns the current result. If that is Unknown, it also returns a channel that is closed when the result changes.
func (t *Tracker) lookup(ref Ref) (Result, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e, ok := t.entries[ref]
	if !ok {
		return Result{Ref: ref, Err: ErrNotTracked}, nil
	}
	if e.result.State == Unknown && e.answered == nil {
		e.answered = make(chan struct{})
	}
	return e.result, e.answered
}

func (o *Object) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Namespace:         o.Ref.Namespace,
		Name:              o.Ref.Name,
		UID:               o.UID,
		CreationTimestamp: metav1.NewTime(o.Created),
		Labels:            maps.Clone(o.Labels),
		Annotations:       maps.Clone(o.Annotations),
	}
}
