package reftrack_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-logr/logr/funcr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/pkg/reftrack"
)

var (
	backendKey = client.ObjectKey{Namespace: "shop", Name: "backend"}
	services   = reftrack.KindOptions{
		Object:   &corev1.Service{},
		Resource: corev1.SchemeGroupVersion.WithResource("services"),
		Trim:     func(obj client.Object) { obj.(*corev1.Service).Status = corev1.ServiceStatus{} },
	}
)

func backend(externalName string) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: backendKey.Namespace, Name: backendKey.Name},
		Spec:       corev1.ServiceSpec{ExternalName: externalName},
	}
}

// addKind adds a kind, and returns the reference to its object with backendKey.
func addKind(t *testing.T, tracker *reftrack.Tracker, opts reftrack.KindOptions) reftrack.Ref {
	t.Helper()
	kind, err := tracker.AddKind(opts)
	require.NoError(t, err)
	return reftrack.Ref{Kind: kind, Namespace: backendKey.Namespace, Name: backendKey.Name}
}

func TestAnAddedKindIsHeldTrimmed(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		ref := addKind(t, fake.Tracker, services)
		assert.Equal(t, reftrack.Absent, settled(fake, ref).State)
		assert.True(t, apierrors.IsNotFound(fake.Get(t.Context(), backendKey, &corev1.Service{})))

		service := backend("one.example")
		require.NoError(t, fake.Put(service))
		fake.Woken()
		service.Status.Conditions = []metav1.Condition{{Type: "Trimmed"}}
		service.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "dropped"}
		service.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "dropped"}}
		require.NoError(t, fake.Put(service))
		require.NoError(t, fake.Put(secretWith(backendKey.Name, "of another kind")))
		assert.Empty(t, fake.Woken())

		service.Spec.ExternalName, service.Labels = "two.example", map[string]string{"kept": "yes"}
		require.NoError(t, fake.Put(service))
		assert.Equal(t, []reftrack.Referrer{route}, fake.Woken())
		got := &corev1.Service{Spec: corev1.ServiceSpec{ClusterIP: "left over"}}
		require.NoError(t, fake.Get(t.Context(), backendKey, got))
		want := backend("two.example")
		want.Labels, want.UID, want.CreationTimestamp = service.Labels, got.UID, got.CreationTimestamp
		assert.Equal(t, want, got)

		held := settled(fake, ref).Object
		require.ErrorContains(t, held.Into(&corev1.Secret{}), "Service shop/backend cannot be copied into a *v1.Secret")
		for _, verb := range []string{"%v", "%+v", "%#v", "%s"} {
			assert.NotContains(t, fmt.Sprintf(verb, held), "two.example")
		}
	})
}

func TestAChangeThatIsTrimmedWakesNobody(t *testing.T) {
	withFakes(t, reftrack.Options{Labels: []string{"trimmed"}}, func(t *testing.T, fake *reftrack.Fake) {
		opts := services
		opts.Trim = func(obj client.Object) {
			obj.(*corev1.Service).Spec.ExternalName = ""
			obj.SetLabels(nil)
		}
		ref, service := addKind(t, fake.Tracker, opts), backend("one.example")
		require.NoError(t, fake.Put(service))
		settled(fake, ref)
		fake.Woken()

		service.Spec.ExternalName = "two.example"
		service.Generation++ // As an API server does at each change to a spec.
		require.NoError(t, fake.Put(service))
		assert.Empty(t, fake.Woken(), "the spec")

		service.Labels = map[string]string{"trimmed": "yes"}
		require.NoError(t, fake.Put(service))
		assert.Empty(t, fake.Woken(), "a label that the options list")
	})
}

func TestTrimSeesATypedObjectWithoutItsKind(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		opts := services
		opts.Trim = func(obj client.Object) { assert.Zero(t, obj.(*corev1.Service).TypeMeta) }
		ref, service := addKind(t, fake.Tracker, opts), backend("one.example")
		service.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Service"} // As an API server sends it.
		require.NoError(t, fake.Put(service))
		assert.Equal(t, reftrack.Present, settled(fake, ref).State)
	})
}

func TestAnAddedKindCostsTheBudgetWhatIsHeld(t *testing.T) {
	withFakes(t, reftrack.Options{Budget: reftrack.Budget{NamespaceBytes: 1000}}, func(t *testing.T, fake *reftrack.Fake) {
		ref, large := addKind(t, fake.Tracker, services), strings.Repeat("x", 1000)
		require.NoError(t, fake.Put(backend(large)))
		assert.Equal(t, reftrack.OverBudget, settled(fake, ref).State)

		service := backend("small")
		service.Status.Conditions = []metav1.Condition{{Message: large}}
		require.NoError(t, fake.Put(service))
		assert.Equal(t, reftrack.Present, settled(fake, ref).State)
	})
}

func TestAClusterScopedKindIsOutsideAllNamespaces(t *testing.T) {
	opts := reftrack.Options{Namespaces: []string{"shop"}, Budget: reftrack.Budget{NamespaceReferences: 1}}
	withFakes(t, opts, func(t *testing.T, fake *reftrack.Fake) {
		kind, err := fake.AddKind(reftrack.KindOptions{
			Object: &rbacv1.ClusterRole{}, Resource: rbacv1.SchemeGroupVersion.WithResource("clusterroles"), ClusterScoped: true,
		})
		require.NoError(t, err)
		ref := reftrack.Ref{Kind: kind, Name: "system:viewer"}
		assert.Equal(t, "ClusterRole system:viewer", ref.String())
		assert.Equal(t, reftrack.Absent, settled(fake, ref).State)
		require.NoError(t, fake.Put(&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: ref.Name}}))
		require.NoError(t, fake.Get(t.Context(), client.ObjectKey{Namespace: "ignored", Name: ref.Name}, &rbacv1.ClusterRole{}))

		results := fake.Track(route, ref, reftrack.Ref{Kind: kind, Name: "second"},
			reftrack.Ref{Kind: kind}, reftrack.Ref{Kind: kind, Name: "a/b"}, reftrack.Ref{Kind: kind, Namespace: "shop", Name: ref.Name})
		require.ErrorContains(t, results[1].Err, "the cluster-scoped kinds together may have 1 referenced objects")
		for _, impossible := range results[2:] {
			assert.Equal(t, reftrack.Absent, impossible.State, impossible.Ref)
		}
	})
}

func customResource(kind string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": kind}}
}

func TestUnstructuredKindsAreToldApart(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		var refs []reftrack.Ref
		for i, kind := range []string{"Widget", "Gadget"} {
			resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: strings.ToLower(kind) + "s"}
			refs = append(refs, addKind(t, fake.Tracker, reftrack.KindOptions{Object: customResource(kind), Resource: resource}))
			obj := customResource(kind)
			obj.SetNamespace(backendKey.Namespace)
			obj.SetName(backendKey.Name)
			obj.Object["size"] = int64(i)
			require.NoError(t, fake.Put(obj))
		}
		fake.Track(route, refs...)
		for i, ref := range refs {
			got := customResource(string(ref.Kind))
			require.NoError(t, fake.Get(t.Context(), backendKey, got))
			assert.Equal(t, int64(i), got.Object["size"])
		}
	})
}

func metadataOf(kind string) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: kind}}
}

func TestMetadataOnlyKindsAreToldApart(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		pods := corev1.SchemeGroupVersion.WithResource("pods")
		serviceRef := addKind(t, fake.Tracker, reftrack.KindOptions{Object: metadataOf("Service"), Resource: services.Resource})
		podRef := addKind(t, fake.Tracker, reftrack.KindOptions{Object: metadataOf("Pod"), Resource: pods})
		assert.Equal(t, reftrack.Kind("Pod"), podRef.Kind)
		service := metadataOf("Service")
		service.ObjectMeta = backend("").ObjectMeta
		require.NoError(t, fake.Put(service))
		fake.Track(route, serviceRef, podRef)

		got := metadataOf("Service")
		require.NoError(t, fake.Get(t.Context(), backendKey, got))
		assert.Equal(t, service.TypeMeta, got.TypeMeta)
		assert.True(t, apierrors.IsNotFound(fake.Get(t.Context(), backendKey, metadataOf("Pod"))))
		require.ErrorContains(t, fake.Get(t.Context(), backendKey, metadataOf("Node")), "Kind=Node")
		require.Error(t, settled(fake, serviceRef).Object.Into(metadataOf("Pod")))

		_, err := fake.AddKind(reftrack.KindOptions{Object: &metav1.PartialObjectMetadata{}, Resource: pods})
		assert.ErrorContains(t, err, "needs its apiVersion and kind")
	})
}

func TestAKindCanBeAddedOnceItsEarlyReferencesAreForgotten(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		early := reftrack.Ref{Kind: "Service", Namespace: backendKey.Namespace, Name: backendKey.Name}
		fake.Track(route, early, reftrack.Ref{Kind: "Service", Namespace: "shop", Name: "other"})
		fake.Track(route, early)
		_, err := fake.AddKind(services)
		require.ErrorContains(t, err, "was tracked first")

		fake.Forget(route)
		ref := addKind(t, fake.Tracker, services)
		require.NoError(t, fake.Put(backend("one.example")))
		assert.Equal(t, reftrack.Present, settled(fake, ref).State)
	})
}

func TestAddKindSaysWhatIsWrong(t *testing.T) {
	var logged []string
	fake, err := reftrack.NewFake(t.Context(), reftrack.Options{
		Logger: funcr.New(func(_, line string) { logged = append(logged, line) }, funcr.Options{}),
	})
	require.NoError(t, err)
	fake.Track(route, reftrack.Ref{Kind: "Pod", Namespace: "shop", Name: "a"}, reftrack.Ref{Kind: "Pod", Namespace: "shop", Name: "b"})
	require.Len(t, logged, 1)
	assert.Contains(t, logged[0], "call AddKind first")

	for want, opts := range map[string]reftrack.KindOptions{
		"must point to an object":        {Resource: services.Resource},
		"needs a version and a resource": {Object: &corev1.Service{}},
		"needs its apiVersion and kind":  {Object: &unstructured.Unstructured{}, Resource: services.Resource},
		"Secret has that type":           {Object: &corev1.Secret{}, Resource: services.Resource, Name: "Other"},
		"another kind has that name":     {Object: customResource("Secret"), Resource: services.Resource},
		"was tracked first":              {Object: &corev1.Pod{}, Resource: services.Resource},
	} {
		_, err := fake.AddKind(opts)
		assert.ErrorContains(t, err, want)
	}
}

func TestAKindThatIsNotServedIsNotTakenForAbsent(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	tracker, err := reftrack.New(&rest.Config{Host: server.URL}, reftrack.Options{})
	require.NoError(t, err)
	go func() { _ = tracker.Start(t.Context()) }()

	tracker.For("Route").Track(backendKey, addKind(t, tracker, services))
	err = tracker.Get(t.Context(), backendKey, &corev1.Service{})
	require.ErrorIs(t, err, reftrack.ErrKindNotServed)
	assert.False(t, apierrors.IsNotFound(err))
}
