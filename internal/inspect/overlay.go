package inspect

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Gaps say what could not be read of the cluster below some files.
type Gaps struct {
	// Nearby are the kinds that were listed only in Namespaces, which are those that the files are in or name.
	Nearby     []object.Kind
	Namespaces []string
	// Forbidden has, by namespace, the kinds that were taken as empty. Those that have no namespace are under "".
	Forbidden map[string][]object.Kind
}

// OfOverlay returns the cluster as it would be once the files are applied. It writes nothing.
func OfOverlay(ctx context.Context, client *cluster.Client, opts controller.Options, files manifests.Files) (*Input, Gaps, error) {
	live := newClusterInput(client, opts)
	gaps, err := live.listAround(ctx, client, files.Objects)
	if err != nil {
		return nil, Gaps{}, err
	}
	input := live.overlaidWith(files)
	// If Namespaces cannot be listed, one that the input lacks may well exist, with labels that a listener asks for.
	if !slices.Contains(gaps.Forbidden[""], object.Namespace) {
		input.Objects = manifests.WithNamespaces(input.Objects)
	}
	return input, gaps, nil
}

// listAround lists the cluster. A team's account seldom sees all of it, so a kind that
// may not be listed everywhere is listed in the namespaces that the objects are in or name.
func (s *Input) listAround(ctx context.Context, client *cluster.Client, objects []object.Object) (Gaps, error) {
	own := namespacesOf(objects)
	near := slices.DeleteFunc(namespacesNear(objects), func(namespace string) bool { return !s.Options.WatchesNamespace(namespace) })
	gaps := Gaps{Namespaces: near, Forbidden: map[string][]object.Kind{}}
	for _, watch := range watchesOf(s.Options) {
		scopes := watch.Scopes()
		if slices.Equal(scopes, []string{metav1.NamespaceAll}) && !watch.Kind.Type().ClusterScoped {
			err := s.list(ctx, client, watch, metav1.NamespaceAll)
			if err == nil {
				continue
			}
			if !apierrors.IsForbidden(err) {
				return Gaps{}, err
			}
			s.noteUnlisted(watch)
			gaps.Nearby = append(gaps.Nearby, watch.Kind)
			scopes = near
		}
		for _, namespace := range scopes {
			err := s.list(ctx, client, watch, namespace)
			if err == nil {
				continue
			}
			isNeeded := !watch.Optional && slices.Contains(own, namespace)
			if isNeeded || !apierrors.IsForbidden(err) {
				return Gaps{}, err
			}
			s.noteUnlisted(watch)
			gaps.Forbidden[namespace] = append(gaps.Forbidden[namespace], watch.Kind)
		}
	}
	return gaps, nil
}

// overlaidWith returns an input in which the objects of the files replace the cluster's.
func (s *Input) overlaidWith(files manifests.Files) *Input {
	input := &Input{Options: s.Options, Partial: s.Partial, inFiles: idSet(files.Objects), replaced: files.Replaced, live: s}
	// A new object loses each claim to those that are there, even if this machine's clock is behind the cluster's.
	appliedAt := time.Now()
	for _, obj := range s.Objects {
		if created := obj.GetCreationTimestamp().Time; !created.Before(appliedAt) {
			appliedAt = created.Add(time.Second)
		}
		if !input.inFiles[object.IDOf(obj)] {
			input.Objects = append(input.Objects, obj)
		}
	}
	existing := byID(s.Objects)
	for _, obj := range files.Objects {
		input.Objects = append(input.Objects, applied(obj, existing[object.IDOf(obj)], appliedAt))
	}

	input.read = func(ctx context.Context, refs []reftrack.Ref) (controller.Lookup, error) {
		inCluster, err := s.read(ctx, refs)
		if err != nil {
			return nil, err
		}
		// Secrets are not listed, so only now is it known which of those in the files are new.
		var held []object.Object
		for _, obj := range files.Objects {
			id := object.IDOf(obj)
			if id.Kind != object.Secret && id.Kind != object.ConfigMap {
				continue
			}
			var old metav1.Object
			if was := inCluster(references.Held(id)).Object; was != nil {
				old = &metav1.ObjectMeta{UID: was.UID, CreationTimestamp: metav1.NewTime(was.Created)}
			}
			held = append(held, applied(obj, old, appliedAt))
		}
		inFiles := manifests.Lookup(held)
		return func(ref reftrack.Ref) reftrack.Result {
			if input.inFiles[object.IDOfRef(ref)] {
				return inFiles(ref)
			}
			return inCluster(ref)
		}, nil
	}
	return input
}

// applied returns a manifest as the API server would hold it. old is the object that it replaces, or nil.
func applied(manifest object.Object, old metav1.Object, now time.Time) object.Object {
	obj, _ := manifest.DeepCopyObject().(object.Object)
	if old == nil {
		obj.SetCreationTimestamp(metav1.NewTime(now))
		return obj
	}
	obj.SetUID(old.GetUID())
	obj.SetCreationTimestamp(old.GetCreationTimestamp())
	// The labels by which a Gateway admits a namespace are usually set by somebody else, and applying leaves them.
	if _, isNamespace := obj.(*corev1.Namespace); isNamespace {
		obj.SetLabels(labels.Merge(old.GetLabels(), obj.GetLabels()))
	}
	return obj
}

// namespacesOf returns the namespaces that the objects are in, sorted.
func namespacesOf(objects []object.Object) []string {
	return namespacesIn(slices.Collect(maps.Keys(idSet(objects))))
}

// namespacesNear returns the namespaces that the objects are in or name, sorted.
func namespacesNear(objects []object.Object) []string {
	var ids []object.ID
	for _, obj := range objects {
		ids = append(ids, object.IDOf(obj))
		ids = append(ids, parentsOf(obj)...)
		ids = append(ids, references.Of(obj).Foreign(obj.GetNamespace())...)
	}
	return namespacesIn(ids)
}

func namespacesIn(ids []object.ID) []string {
	namespaces := map[string]bool{}
	for _, id := range ids {
		namespaces[id.Namespace] = true
	}
	delete(namespaces, "")
	return slices.Sorted(maps.Keys(namespaces))
}

// parentsOf returns the Gateways and ListenerSets that an object of any kind attaches to.
func parentsOf(obj object.Object) []object.ID {
	if kind := object.IDOf(obj).Kind; kind != object.ListenerSet && !slices.Contains(gatewayapi.RouteKinds, kind) {
		return nil
	}
	return gatewayapi.Parents(obj)
}

// AffectedNamespaces returns the namespaces that the files of an overlay are in, or bring a reference into, sorted.
func (s *Input) AffectedNamespaces(ctx context.Context) []string {
	ids := slices.Collect(maps.Keys(s.inFiles))
	outline := s.outline(ctx)
	for id := range s.inFiles {
		for _, ref := range outline.References(id) {
			ids = append(ids, object.IDOfRef(ref))
		}
	}
	before := map[reftrack.Ref]bool{}
	for _, ref := range s.live.Refs(ctx) {
		before[ref] = true
	}
	for _, ref := range s.refsIn(outline) {
		if !before[ref] {
			ids = append(ids, object.IDOfRef(ref))
		}
	}
	return slices.DeleteFunc(namespacesIn(ids), func(namespace string) bool { return !s.Options.WatchesNamespace(namespace) })
}
