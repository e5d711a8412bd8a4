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

	"github.com/refgate/refgate/internal/credentials"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// What one trial reads at most. An object may name any number of Secrets, of a megabyte each.
const (
	maxReads     = 100
	maxReadBytes = 4 << 20
)

// trial is one pass of a review: the few objects and Secrets that bear on it, gathered and then forgotten.
type trial struct {
	*Reviewer
	// live has everything read from the API server, even what is in memory.
	live      bool
	snapshot  *store.Snapshot
	answers   map[reftrack.Ref]reftrack.Result
	bytesRead int
}

func (r *Reviewer) newTrial(live bool) *trial {
	snapshot, _ := r.Store.Snapshot()
	return &trial{Reviewer: r, live: live, snapshot: snapshot, answers: map[reftrack.Ref]reftrack.Result{}}
}

// read answers a reference, the same way each time.
func (t *trial) read(ctx context.Context, ref reftrack.Ref) reftrack.Result {
	result, known := t.answers[ref]
	if known {
		return result
	}
	result.Ref = ref
	if ref.Kind != reftrack.Secret || len(t.answers) >= maxReads || t.bytesRead >= maxReadBytes {
		return result
	}
	switch secret, err := t.secret(ctx, ref); {
	case secret != nil:
		result.State, result.Object = reftrack.Present, reftrack.FromSecret(secret)
		t.bytesRead += secret.Size()
	case err == nil:
		result.State = reftrack.Absent
	case apierrors.IsForbidden(err), errors.Is(err, reftrack.ErrNotWatched):
		result.State, result.Err = reftrack.Forbidden, err
	}
	t.answers[ref] = result
	return result
}

// secret returns a Secret, or nil if there is none.
func (t *trial) secret(ctx context.Context, ref reftrack.Ref) (*corev1.Secret, error) {
	switch {
	case !ref.Valid():
		return nil, nil
	case !t.watches(ref.Namespace):
		return nil, reftrack.ErrNotWatched
	}
	if held := new(corev1.Secret); !t.live && t.Cluster.Tracker.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, held) == nil {
		return held, nil
	}
	found, err := t.Cluster.Client.Find(ctx, object.IDOfRef(ref))
	secret, _ := found.(*corev1.Secret)
	return secret, err
}

// current returns the objects as they are, in a live trial. One that cannot be read is left out, and so refuses nothing.
func (t *trial) current(ctx context.Context, objects []object.Object) (current []object.Object) {
	if !t.live {
		return objects
	}
	for _, obj := range objects {
		if fresh, err := t.Cluster.Client.Get(ctx, object.IDOf(obj)); err == nil {
			current = append(current, fresh)
		}
	}
	return current
}

// usersOf returns our plugins and consumers that reference a Secret.
func (t *trial) usersOf(ctx context.Context, ref reftrack.Ref) (users []object.Object) {
	for _, kind := range []object.Kind{object.KongClusterPlugin, object.KongPlugin, object.KongConsumer} {
		for _, obj := range t.Cluster.Cache.List(kind) {
			if slices.Contains(t.snapshot.References(object.IDOf(obj)), ref) {
				users = append(users, obj)
			}
		}
	}
	slices.SortFunc(users, object.OldestFirst)
	return t.current(ctx, users[:min(len(users), maxReads)])
}

// surroundings returns the objects that say whether obj is ours, and those that it might clash with.
func (t *trial) surroundings(ctx context.Context, obj object.Object) (objects []object.Object) {
	if class, ok := t.Cluster.Cache.Get(object.ID{Kind: object.IngressClass, Name: t.Options.IngressClass}).(*netv1.IngressClass); ok {
		objects = append(objects, class)
		for _, id := range references.IngressClass(class).Uses {
			if parameters := t.Cluster.Cache.Get(id); parameters != nil {
				objects = append(objects, parameters)
			}
		}
	}
	switch obj := obj.(type) {
	case *kongv1.KongConsumer:
		objects = append(objects, t.current(ctx, t.rivalsOf(ctx, obj))...)
	case *gatewayv1.HTTPRoute:
		objects = slices.Concat(objects, t.Cluster.Cache.List(object.GatewayClass), t.parentsOf(obj))
	}
	return objects
}

// parentsOf returns a route's Gateways with nothing but their class, so that none of their certificates is read.
func (t *trial) parentsOf(route *gatewayv1.HTTPRoute) (parents []object.Object) {
	for _, ref := range route.Spec.ParentRefs {
		id, _ := gatewayapi.ParentID(route.Namespace, ref)
		if gateway, ok := t.Cluster.Cache.Get(id).(*gatewayv1.Gateway); ok {
			parents = append(parents, &gatewayv1.Gateway{ObjectMeta: gateway.ObjectMeta, Spec: gatewayv1.GatewaySpec{GatewayClassName: gateway.Spec.GatewayClassName}})
		}
	}
	return parents
}

// rivalsOf returns our consumers that seem to share a name or a credential with this one. Translation
// decides whether they do; this only spares it the thousands that plainly do not.
func (t *trial) rivalsOf(ctx context.Context, subject *kongv1.KongConsumer) (rivals []object.Object) {
	var own []*credentials.Credential
	for _, ref := range references.KongConsumer(subject).Refs() {
		if secret := t.read(ctx, ref).Object; secret != nil {
			if c, err := credentials.Parse(secret); err == nil && c.Type != credentials.ACL {
				own = append(own, c)
			}
		}
	}
	for _, obj := range t.Cluster.Cache.List(object.KongConsumer) {
		id := object.IDOf(obj)
		other, ours := t.snapshot.Object(id).(*kongv1.KongConsumer)
		if !ours || id == object.IDOf(subject) {
			continue
		}
		sharesCredential := slices.ContainsFunc(t.snapshot.References(id), func(ref reftrack.Ref) bool {
			held, overridden := t.answers[ref]
			if !overridden {
				held, _ = t.snapshot.Resolve(id, ref)
			}
			return held.Object != nil && slices.ContainsFunc(own, func(c *credentials.Credential) bool {
				return credentials.TypeOf(held.Object) == c.Type && bytes.Equal(bytes.TrimSpace(held.Object.Data[c.IdentityKey]), bytes.TrimSpace([]byte(c.Identity)))
			})
		})
		if sharesCredential || subject.Username != "" && other.Username == subject.Username || subject.CustomID != "" && other.CustomID == subject.CustomID {
			rivals = append(rivals, other)
		}
	}
	slices.SortFunc(rivals, object.OldestFirst)
	return rivals[:min(len(rivals), maxReads)]
}
