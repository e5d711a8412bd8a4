package reftrack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// memoryAPI is the API server of a [Fake].
type memoryAPI struct {
	kinds *kindRegistry

	mu       sync.Mutex
	objects  map[Ref]client.Object
	failures map[Ref]error
	// history has every change. The server's version is firstVersion plus its length.
	history []memoryChange
	// changed is closed and replaced at each change.
	changed chan struct{}
}

// firstVersion is not 0, which means "any" in a request.
const firstVersion = 1

type memoryChange struct {
	ref   Ref
	what  watch.EventType
	stamp *metav1.PartialObjectMetadata
}

func (c memoryChange) isIn(scope Ref) bool {
	return c.ref.Kind == scope.Kind &&
		(scope.Namespace == "" || c.ref.Namespace == scope.Namespace) &&
		(scope.Name == "" || c.ref.Name == scope.Name)
}

func newMemoryAPI(kinds *kindRegistry) *memoryAPI {
	return &memoryAPI{kinds: kinds, objects: map[Ref]client.Object{}, failures: map[Ref]error{}, changed: make(chan struct{})}
}

func (m *memoryAPI) put(ref Ref, given client.Object) {
	obj := given.DeepCopyObject().(client.Object)
	obj.SetNamespace(ref.Namespace)
	if secret, ok := obj.(*corev1.Secret); ok {
		applySecretDefaults(secret)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	what, uid, created := watch.Added, uuid.NewUUID(), metav1.Now().Rfc3339Copy()
	if old, ok := m.objects[ref]; ok {
		what, uid, created = watch.Modified, old.GetUID(), old.GetCreationTimestamp()
	}
	// A test may choose these two, for instance to make one object the older.
	if obj.GetUID() == "" {
		obj.SetUID(uid)
	}
	if obj.GetCreationTimestamp().Time.IsZero() {
		obj.SetCreationTimestamp(created)
	}
	m.objects[ref] = obj
	m.recordLocked(ref, what, obj)
}

func applySecretDefaults(secret *corev1.Secret) {
	secret.Type = cmp.Or(secret.Type, corev1.SecretTypeOpaque)
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	for key, value := range secret.StringData {
		secret.Data[key] = []byte(value)
	}
	secret.StringData = nil
}

func (m *memoryAPI) delete(ref Ref) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	obj, ok := m.objects[ref]
	if !ok {
		return apierrors.NewNotFound(m.kinds.named(ref.Kind).resource.GroupResource(), ref.Name)
	}
	delete(m.objects, ref)
	m.recordLocked(ref, watch.Deleted, obj)
	return nil
}

// recordLocked gives an object the next version, and tells the watches.
func (m *memoryAPI) recordLocked(ref Ref, what watch.EventType, obj client.Object) {
	obj.SetResourceVersion(strconv.Itoa(firstVersion + len(m.history) + 1))
	m.history = append(m.history, memoryChange{ref: ref, what: what, stamp: stampOf(obj)})
	close(m.changed)
	m.changed = make(chan struct{})
}

func (m *memoryAPI) versionLocked() string { return strconv.Itoa(firstVersion + len(m.history)) }

func (m *memoryAPI) failReads(ref Ref, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failures[ref] = err
}

// lastChangeIn returns the version that a watch has to reach to have seen everything.
func (m *memoryAPI) lastChangeIn(scope Ref) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, change := range slices.Backward(m.history) {
		if change.isIn(scope) {
			return change.stamp.ResourceVersion
		}
	}
	return strconv.Itoa(firstVersion)
}

func (m *memoryAPI) read(_ context.Context, ref Ref, _ string, _ lane) (answer, error) {
	m.mu.Lock()
	obj, exists := m.objects[ref]
	if exists {
		obj = obj.DeepCopyObject().(client.Object)
	}
	version, err := m.versionLocked(), m.failures[ref]
	m.mu.Unlock()

	kind := m.kinds.named(ref.Kind)
	if err != nil {
		return answer{}, explainNotFound(err, kind)
	}
	return answerOf(kind, obj, version)
}

func (m *memoryAPI) position(context.Context, Ref) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.versionLocked(), nil
}

func (m *memoryAPI) watch(ctx context.Context, scope Ref, from string, lifetime time.Duration) (watch.Interface, error) {
	version, err := strconv.Atoi(from)
	if err != nil {
		return nil, fmt.Errorf("invalid version to watch from: %w", err)
	}
	events := make(chan watch.Event)
	go func() {
		// The tracker ends ctx when it stops a watch, so Stop needs no attention here.
		ctx, cancel := context.WithTimeout(ctx, lifetime)
		defer cancel()
		defer close(events)
		m.send(ctx, scope, version-firstVersion, events)
	}()
	return watch.NewProxyWatcher(events), nil
}

// send passes on the changes in a scope, after the given number of all changes, until ctx ends.
func (m *memoryAPI) send(ctx context.Context, scope Ref, seen int, events chan<- watch.Event) {
	for {
		m.mu.Lock()
		unseen, changed := m.history[seen:], m.changed
		m.mu.Unlock()
		seen += len(unseen)
		for _, change := range unseen {
			if !change.isIn(scope) {
				continue
			}
			select {
			case events <- watch.Event{Type: change.what, Object: change.stamp}:
			case <-ctx.Done():
				return
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
