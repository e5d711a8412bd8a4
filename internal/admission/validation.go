package admission

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// What one validation reads at most. An object may name any number of Secrets, of a megabyte each.
const (
	maxReads     = 100
	maxReadBytes = 4 << 20
	// backendPatience is how long all reads of Services may take. They only add advice.
	backendPatience = 500 * time.Millisecond
)

// validation is one pass of a review: the few objects and Secrets that bear on it, gathered and then forgotten.
type validation struct {
	*Reviewer
	// live has everything read from the API server, even what is in memory.
	live      bool
	answers   map[reftrack.Ref]reftrack.Result
	bytesRead int
	// valuesRead estimates what the Secrets would give if they were all parsed.
	valuesRead int
	// backendsUntil is when reading Services is given up. It is zero until the first is read.
	backendsUntil time.Time
}

func (r *Reviewer) newValidation(live bool) *validation {
	return &validation{Reviewer: r, live: live, answers: map[reftrack.Ref]reftrack.Result{}}
}

// read answers a reference, the same way each time.
func (val *validation) read(ctx context.Context, ref reftrack.Ref) reftrack.Result {
	result, known := val.answers[ref]
	if known {
		return result
	}
	result.Ref = ref
	if ref.Kind != reftrack.Secret || len(val.answers) >= maxReads || val.bytesRead >= maxReadBytes {
		return result
	}
	switch secret, err := val.secret(ctx, ref); {
	case secret != nil && !object.IsDeleted(secret):
		val.bytesRead += secret.Size()
		val.valuesRead += estimateValues(secret.Data)
		if val.valuesRead <= maxValues {
			result.State, result.Object = reftrack.Present, reftrack.FromSecret(secret)
		}
	case err == nil:
		result.State = reftrack.Absent
	case apierrors.IsForbidden(err), errors.Is(err, reftrack.ErrNotWatched):
		result.State, result.Err = reftrack.Forbidden, err
	}
	val.answers[ref] = result
	return result
}

// secret returns a Secret, or nil if there is none.
func (val *validation) secret(ctx context.Context, ref reftrack.Ref) (*corev1.Secret, error) {
	switch {
	case !ref.Valid():
		return nil, nil
	case !val.Options.WatchesNamespace(ref.Namespace):
		return nil, reftrack.ErrNotWatched
	}
	held, key := new(corev1.Secret), client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}
	if !val.live && val.Cluster.Tracker.Get(ctx, key, held) == nil {
		return held, nil
	}
	found, err := val.Cluster.Client.Find(ctx, object.IDOfRef(ref))
	secret, _ := found.(*corev1.Secret)
	return secret, err
}

// current returns the objects as they are, in a live validation. One that cannot be read is left out, and so refuses nothing.
func (val *validation) current(ctx context.Context, objects []object.Object) (current []object.Object) {
	if !val.live {
		return objects
	}
	for _, obj := range objects {
		if fresh, err := val.Cluster.Client.Get(ctx, object.IDOf(obj)); err == nil {
			current = append(current, fresh)
		}
	}
	return current
}

// usersOf returns our plugins and consumers that reference a Secret.
func (val *validation) usersOf(ctx context.Context, ref reftrack.Ref) []object.Object {
	users := val.index.find(referenceKey(ref))
	return val.current(ctx, firstFew(users))
}

// surroundings returns the objects that say whether obj is ours, and those that it might clash with.
func (val *validation) surroundings(ctx context.Context, obj object.Object) []object.Object {
	objects := val.ownersOf(obj)
	if consumer, ok := obj.(*kongv1.KongConsumer); ok {
		objects = append(objects, val.current(ctx, val.rivalsOf(ctx, consumer))...)
	}
	return objects
}

// ownersOf returns the classes and parents that say whether obj is ours.
func (val *validation) ownersOf(obj object.Object) (objects []object.Object) {
	cache := val.Cluster.Informers.Cache
	if class, ok := cache.Get(object.ID{Kind: object.IngressClass, Name: val.Options.IngressClass}).(*netv1.IngressClass); ok {
		objects = append(objects, class)
		for _, id := range references.IngressClass(class).Uses {
			if parameters := cache.Get(id); parameters != nil {
				objects = append(objects, parameters)
			}
		}
	}
	switch obj := obj.(type) {
	case *gatewayv1.Gateway:
		objects = append(objects, cache.List(object.GatewayClass)...)
	case *gatewayv1.ListenerSet:
		objects = slices.Concat(objects, cache.List(object.GatewayClass), val.parentsOf(obj))
		if namespace := cache.Get(object.ID{Kind: object.Namespace, Name: obj.Namespace}); namespace != nil {
			objects = append(objects, namespace) // Its Gateway may allow it by the labels.
		}
	case *gatewayv1.HTTPRoute, *gatewayv1.GRPCRoute, *gatewayv1.TLSRoute, *gatewayv1.TCPRoute, *gatewayv1.UDPRoute:
		objects = slices.Concat(objects, cache.List(object.GatewayClass), val.parentsOf(obj))
	}
	return objects
}

// parentsOf returns the parents of a route, and theirs, without their listeners, so that none of their certificates is read.
func (val *validation) parentsOf(child object.Object) (parents []object.Object) {
	for _, id := range gatewayapi.Parents(child) {
		switch parent := val.Cluster.Informers.Cache.Get(id).(type) {
		case *gatewayv1.Gateway:
			spec := gatewayv1.GatewaySpec{GatewayClassName: parent.Spec.GatewayClassName, AllowedListeners: parent.Spec.AllowedListeners}
			parents = append(parents, &gatewayv1.Gateway{ObjectMeta: parent.ObjectMeta, Spec: spec})
		case *gatewayv1.ListenerSet:
			spec := gatewayv1.ListenerSetSpec{ParentRef: parent.Spec.ParentRef}
			parents = append(parents, &gatewayv1.ListenerSet{ObjectMeta: parent.ObjectMeta, Spec: spec})
			parents = append(parents, val.parentsOf(parent)...)
		}
	}
	return parents
}

// rivalsOf returns our consumers that seem to share a name or a credential with this one. Translation
// decides whether they do; this only spares it the thousands that plainly do not.
func (val *validation) rivalsOf(ctx context.Context, subject *kongv1.KongConsumer) []object.Object {
	keys := nameKeys(subject)
	for _, ref := range references.KongConsumer(subject).Refs() {
		// The Secret may be the one under review, whose other holders are indexed by its old content.
		if key, isExclusive := credentialKey(val.read(ctx, ref).Object); isExclusive {
			keys = append(keys, key, referenceKey(ref))
		}
	}
	rivals := slices.DeleteFunc(val.index.find(keys...), func(other object.Object) bool {
		id := object.IDOf(other)
		return id.Kind != object.KongConsumer || id == object.IDOf(subject)
	})
	return firstFew(rivals)
}

// firstFew returns as many of the plugins or consumers as one review has room for.
func firstFew(objects []object.Object) []object.Object {
	named := 0
	for i, obj := range objects {
		named += countReferences(obj)
		if i == maxReads || named > maxReferences {
			return objects[:i]
		}
	}
	return objects
}
