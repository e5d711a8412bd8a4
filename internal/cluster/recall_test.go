package cluster

import (
	"encoding/json"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/internal/object"
)

// sieved is a listWatch with a sieve, between an API server and an informer that are both played by the test.
type sieved struct {
	t         *testing.T
	informers *Informers
	listWatch *listWatch
	classes   *classes
	// events go from the server to the listWatch, and watch from there to the informer.
	events chan map[string]any
	watch  watch.Interface

	mu      sync.Mutex
	version string
	objects []object.Object
	// failures is how many of the next lists fail.
	failures int
}

// newSieved has listed the objects at version 10, and watches.
func newSieved(t *testing.T, objects ...object.Object) *sieved {
	s := &sieved{t: t, classes: newClasses(), events: make(chan map[string]any, 10), version: "10", objects: objects}
	s.informers = informersFor(t, s.serve, Watch{Kind: object.Ingress})
	s.informers.LeaveOut(object.Ingress, s.classes)
	s.listWatch = s.informers.listWatches[object.Ingress][0]
	s.listAndWatch()
	return s
}

func (s *sieved) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("watch") {
		s.serveWatch(w, r)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures > 0 {
		s.failures--
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	writeList(w, s.version, s.objects...)
}

func (s *sieved) serveWatch(w http.ResponseWriter, r *http.Request) {
	for {
		_ = http.NewResponseController(w).Flush()
		select {
		case event := <-s.events:
			_ = json.NewEncoder(w).Encode(event)
			if event["type"] == watch.Error {
				return
			}
		case <-r.Context().Done():
			return
		}
	}
}

// set changes what the server lists. The watch says nothing of it.
func (s *sieved) set(version string, objects ...object.Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.version, s.objects = version, objects
}

func (s *sieved) send(what watch.EventType, obj any) {
	s.events <- map[string]any{"type": what, "object": obj}
}

// expire has the listWatch take a new list, and waits until it asks the informer to fetch that.
func (s *sieved) expire() {
	status := errListAgain.ErrStatus
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	s.send(watch.Error, status)
	require.Equal(s.t, "ERROR", s.next())
}

// listAndWatch does what an informer does.
func (s *sieved) listAndWatch() {
	answer, err := s.listWatch.ListWithContext(s.t.Context(), metav1.ListOptions{})
	require.NoError(s.t, err)
	list, _ := answer.(*metainternalversion.List)
	var items []any
	for _, item := range list.Items {
		items = append(items, item)
	}
	require.NoError(s.t, s.listWatch.held.Replace(items, list.ResourceVersion))
	s.watch, err = s.listWatch.WatchWithContext(s.t.Context(), metav1.ListOptions{ResourceVersion: list.ResourceVersion})
	require.NoError(s.t, err)
}

func (s *sieved) next() string {
	s.t.Helper()
	return describeEvent(receive(s.t, s.watch.ResultChan(), "an event"))
}

// adoptOther makes the class "other" ours, which has objects to recall.
func (s *sieved) adoptOther() {
	s.classes.adopt("other")
	require.False(s.t, s.informers.Recall(classID("other")))
}

func (s *sieved) awaitRecalled() {
	s.t.Helper()
	assert.Equal(s.t, classID("other"), receive(s.t, s.classes.recalled, "the end of the recall"))
	assert.True(s.t, s.informers.Recall(classID("other")))
}

func TestRecallBringsTheObjectsOfOneOwner(t *testing.T) {
	s := newSieved(t, ingressOf("third", "blog", "1"), ingressOf("ours", "docs", "2"), ingressOf("other", "web", "3"))
	assert.Equal(t, []string{"shop/docs"}, s.listWatch.held.ListKeys())
	assert.True(t, s.informers.Recall(classID("ours")))

	s.adoptOther()
	assert.Equal(t, "ADDED web@3", s.next())
	s.awaitRecalled()
}

func TestRecallForgetsAnObjectThatHasGone(t *testing.T) {
	s := newSieved(t, ingressOf("other", "web", "3"))
	s.set("11")
	s.adoptOther()
	s.awaitRecalled()
}

func TestFailedRecallIsRetried(t *testing.T) {
	s := newSieved(t, ingressOf("other", "web", "3"))
	s.mu.Lock()
	s.failures = 2
	s.mu.Unlock()

	s.adoptOther()
	assert.Equal(t, "ADDED web@3", s.next())
	s.awaitRecalled()
}

// The version that the recall would serve first may have a plugin that those before it lack.
func TestRecallDoesNotRunAheadOfTheWatch(t *testing.T) {
	s := newSieved(t, ingressOf("other", "edited", "2"), ingressOf("other", "web", "3"))
	s.set("12", ingressOf("other", "edited", "12"), ingressOf("other", "web", "3"))

	s.adoptOther()
	require.Equal(t, "ADDED web@3", s.next())
	assert.Empty(t, s.classes.recalled)

	s.send(watch.Modified, ingressOf("other", "edited", "11"))
	s.send(watch.Modified, ingressOf("other", "edited", "12"))
	assert.Equal(t, "MODIFIED edited@11", s.next())
	assert.Equal(t, "MODIFIED edited@12", s.next())
	s.awaitRecalled()
}

func TestOwnerThatBecomesOursDuringAListIsRecalledAfterIt(t *testing.T) {
	s := newSieved(t, ingressOf("other", "web", "3"))
	s.set("11", ingressOf("ours", "docs", "11"), ingressOf("other", "web", "3"))
	s.classes.adoptAfterNextVerdict("other")
	s.expire()

	s.listAndWatch()
	assert.Equal(t, "ADDED web@3", s.next())
}

// An informer pauses for up to a minute before it fetches a list.
func TestOwnerWaitsUntilTheInformerHasFetchedTheListWithItsObjects(t *testing.T) {
	s := newSieved(t, ingressOf("other", "web", "3"))
	s.classes.adopt("other")
	s.expire()
	require.False(t, s.informers.Recall(classID("other")))

	s.listAndWatch()
	assert.Equal(t, []string{"shop/web"}, s.listWatch.held.ListKeys())
	s.awaitRecalled()
}

func TestOwnerDoesNotWaitForAKindWhoseCRDHasGone(t *testing.T) {
	notFound := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) }
	informers, owners := informersFor(t, notFound, Watch{Kind: object.TCPIngress}), newClasses()
	informers.LeaveOut(object.TCPIngress, owners)
	l := informers.listWatches[object.TCPIngress][0]
	l.setListed(true)
	l.sieve.pass(watch.Event{Type: watch.Added, Object: ingressOf("other", "web", "3")}, func(watch.Event) {})

	_, err := l.ListWithContext(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	owners.adopt("other")
	assert.True(t, informers.Recall(classID("other")))
}
