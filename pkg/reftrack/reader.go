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

// Get copies a tracked Secret or ConfigMap into obj, first waiting for its read
// if that is still under way. The copy has no resourceVersion and only the kept
// labels and annotations, so it is not fit to be written back.
//
// The error satisfies apierrors.IsNotFound only if the object is known to be
// absent. For an object that no referrer tracks it wraps [ErrNotTracked].
func (t *Tracker) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	switch into := obj.(type) {
	case *corev1.Secret:
		held, err := t.await(ctx, Ref{Kind: Secret, Namespace: key.Namespace, Name: key.Name})
		if err != nil {
			return err
		}
		*into = corev1.Secret{ObjectMeta: held.meta(), Type: held.Type, Data: map[string][]byte{}}
		for key, value := range held.Data {
			into.Data[key] = bytes.Clone(value)
		}
	case *corev1.ConfigMap:
		held, err := t.await(ctx, Ref{Kind: ConfigMap, Namespace: key.Namespace, Name: key.Name})
		if err != nil {
			return err
		}
		*into = corev1.ConfigMap{ObjectMeta: held.meta(), Data: map[string]string{}, BinaryData: map[string][]byte{}}
		for key, value := range held.Data {
			if slices.Contains(held.binaryKeys, key) {
				into.BinaryData[key] = bytes.Clone(value)
			} else {
				into.Data[key] = string(value)
			}
		}
	default:
		return fmt.Errorf("the reference tracker holds Secrets and ConfigMaps, not %T", obj)
	}
	return nil
}

// List always fails: the held objects must not be taken for all that exist.
func (*Tracker) List(context.Context, client.ObjectList, ...client.ListOption) error {
	return fmt.Errorf("the reference tracker holds only referenced objects and cannot list: %w", errors.ErrUnsupported)
}

func (t *Tracker) await(ctx context.Context, ref Ref) (*Object, error) {
	for {
		result, answered := t.lookup(ref)
		switch {
		case result.State == Present:
			return result.Object, nil
		case result.Err != nil:
			return nil, fmt.Errorf("reading %s: %w", ref, result.Err)
		case result.State == Absent:
			return nil, apierrors.NewNotFound(resource(ref.Kind).GroupResource(), ref.Name)
		}
		select {
		case <-answered:
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for %s: %w", ref, ctx.Err())
		case <-t.stopped.Done():
			return nil, fmt.Errorf("waiting for %s: the reference tracker has stopped", ref)
		}
	}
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
