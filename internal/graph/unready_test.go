package graph_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

var endpoints = service.As(object.ServiceEndpoints)

func (w *world) putService(age time.Duration) {
	w.putVersion(service, store.Version{Object: &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: service.Namespace, Name: service.Name, CreationTimestamp: metav1.NewTime(time.Now().Add(-age))},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http"}}},
	}})
}

func (w *world) putEndpoint(generation int64, ready bool) {
	w.putVersion(endpoints, store.Version{Members: []object.Object{&discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{Generation: generation},
		Ports:      []discoveryv1.EndpointPort{{Name: new("http"), Port: new(int32(8080))}},
		Endpoints:  []discoveryv1.Endpoint{{Addresses: []string{"192.0.2.1"}, Conditions: discoveryv1.EndpointConditions{Ready: &ready}}},
	}}})
}

func (w *world) unreadyAfter(wait time.Duration) bool {
	return w.buildAfter(wait).StaysUnready(service, "http")
}

func newWorldWithReadyService() *world {
	w := newWorld()
	w.putService(time.Hour)
	w.putEndpoint(1, true)
	w.build()
	return w
}

func TestAnOutageCountsOnceARolloutWouldBeOver(t *testing.T) {
	for name, c := range map[string]struct {
		begin func(*world)
		quiet time.Duration
	}{
		"the endpoint is not ready": {func(w *world) { w.putEndpoint(2, false) }, 5 * time.Minute},
		"the last slice is deleted": {func(w *world) { w.store.Delete(endpoints) }, time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorldWithReadyService()
			c.begin(w)
			assert.False(t, w.unreadyAfter(0))
			assert.False(t, w.unreadyAfter(c.quiet-10*time.Second))
			before := w.graph.Sequence
			assert.True(t, w.unreadyAfter(c.quiet+time.Second))
			assert.Greater(t, w.graph.Sequence, before, "nothing would be translated again")

			w.putEndpoint(3, true)
			assert.False(t, w.unreadyAfter(c.quiet+2*time.Second))
		})
	}
}

func TestOnlyAReadyEndpointEndsAnOutage(t *testing.T) {
	w := newWorldWithReadyService()
	w.putEndpoint(2, false)
	w.build()
	w.putEndpoint(3, true)
	w.buildAfter(time.Minute)
	w.putEndpoint(4, false)
	w.buildAfter(2 * time.Minute)
	w.store.Delete(endpoints)
	assert.False(t, w.unreadyAfter(170*time.Second))
	assert.True(t, w.unreadyAfter(181*time.Second))
	w.putEndpoint(5, false)
	assert.True(t, w.unreadyAfter(190*time.Second))
}

func TestAnOutageInTheInitialStateIsAsOldAsTheLastWriteToASlice(t *testing.T) {
	for age, want := range map[time.Duration]bool{10 * time.Minute: true, time.Second: false} {
		w := newWorld()
		w.putService(time.Hour)
		w.putVersion(endpoints, store.Version{Members: []object.Object{&discoveryv1.EndpointSlice{
			ObjectMeta: metav1.ObjectMeta{ManagedFields: []metav1.ManagedFieldsEntry{{Time: new(metav1.NewTime(time.Now().Add(-age)))}}},
		}}})
		assert.Equal(t, want, w.unreadyAfter(0), "written %s ago", age)
	}
}

func TestWithoutSlicesAnOutageInTheInitialStateIsAsOldAsItsService(t *testing.T) {
	for age, want := range map[time.Duration]bool{time.Hour: true, time.Second: false} {
		w := newWorld()
		w.putService(age)
		assert.Equal(t, want, w.unreadyAfter(0), "created %s ago", age)
	}
}

func TestTheUpdaterReportsAnOutageWithoutAnyChange(t *testing.T) {
	w := newWorld()
	w.putService(time.Minute - 200*time.Millisecond)
	updater := graph.NewUpdater(w.store)
	assert.Eventually(t, func() bool {
		g, _ := updater.Current()
		return g.StaysUnready(service, "http")
	}, 5*time.Second, 10*time.Millisecond)
}
