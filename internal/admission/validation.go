package admission

import (
	"bytes"
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// What one validation reads at most. An object may name any number of Secrets, of a megabyte each.
const (
	maxReads     = 100
	maxReadBytes = 4 << 20
)

// validation is one pass of a review: the few objects and Secrets that bear on it, gathered and then forgotten.
type validation struct {
	*Reviewer
	// live has everything read from the API server, even what is in memory.
	live      bool
	snapshot  *store.Snapshot
	answers   map[reftrack.Ref]reftrack.Result
	bytesRead int
}

func (r *Reviewer) newValidation(live bool) *validation {
	snapshot, _ := r.Store.Snapshot()
	return &validation{Reviewer: r, live: live, snapshot: snapshot, answers: map[reftrack.Ref]reftrack.Result{}}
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
		result.State, result.Object = reftrack.Present, reftrack.FromSecret(secret)
		val.bytesRead += secret.Size()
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
func (val *validation) usersOf(ctx context.Context, ref reftrack.Ref) (users []object.Object) {
	for _, kind := range []object.Kind{object.KongClusterPlugin, object.KongPlugin, object.KongConsumer} {
		for _, stored := range val.snapshot.OfKind(kind) {
			if stored.Holds(ref) {
				users = append(users, stored.Object)
			}
		}
	}
	slices.SortFunc(users, object.OldestFirst)
	return val.current(ctx, users[:min(len(users), maxReads)])
}

// surroundings returns the objects that say whether obj is ours, and those that it might clash with.
func (val *validation) surroundings(ctx context.Context, obj object.Object) (objects []object.Object) {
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
	case *kongv1.KongConsumer:
		objects = append(objects, val.current(ctx, val.rivalsOf(ctx, obj))...)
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
func (val *validation) rivalsOf(ctx context.Context, subject *kongv1.KongConsumer) (rivals []object.Object) {
	var own []*credentials.Credential
	for _, ref := range references.KongConsumer(subject).Refs() {
		if secret := val.read(ctx, ref).Object; secret != nil {
			if c, err := credentials.Parse(secret); err == nil && c.Type != model.ACL {
				own = append(own, c)
			}
		}
	}
	sharesCredential := func(ref reftrack.Ref) bool {
		held, overridden := val.answers[ref]
		if !overridden {
			held = val.snapshot.Secret(ref)
		}
		return held.Object != nil && slices.ContainsFunc(own, func(c *credentials.Credential) bool {
			identity := bytes.TrimSpace(held.Object.Data[c.IdentityKey])
			return credentials.TypeOf(held.Object) == c.Type && bytes.Equal(identity, bytes.TrimSpace([]byte(c.Identity)))
		})
	}
	for id, stored := range val.snapshot.OfKind(object.KongConsumer) {
		other, _ := stored.Object.(*kongv1.KongConsumer)
		sharesName := subject.Username != "" && other.Username == subject.Username ||
			subject.CustomID != "" && other.CustomID == subject.CustomID
		if id != object.IDOf(subject) && (sharesName || slices.ContainsFunc(stored.Secrets, sharesCredential)) {
			rivals = append(rivals, other)
		}
	}
	slices.SortFunc(rivals, object.OldestFirst)
	return rivals[:min(len(rivals), maxReads)]
}
