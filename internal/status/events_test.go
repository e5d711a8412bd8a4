package status

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	toolsrecord "k8s.io/client-go/tools/record"
	"k8s.io/klog/v2"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// eventServer creates Events, and takes a millisecond for each. Any other request panics.
type eventServer struct {
	typedcorev1.EventInterface
	mu    sync.Mutex
	names map[string]bool
}

func (s *eventServer) Events(string) typedcorev1.EventInterface { return s }

func (s *eventServer) Create(_ context.Context, e *corev1.Event, _ metav1.CreateOptions) (*corev1.Event, error) {
	time.Sleep(time.Millisecond)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.names[e.Name] {
		return nil, apierrors.NewAlreadyExists(corev1.Resource("events"), e.Name)
	}
	s.names[e.Name] = true
	return e, nil
}

func (s *eventServer) CreateWithEventNamespace(e *corev1.Event) (*corev1.Event, error) {
	return s.Create(context.Background(), e, metav1.CreateOptions{})
}

// An emitter is the life of one process: it starts, reports the findings, and stops a minute later.
type emitter func(*eventServer, []model.Finding)

func withEvents(server *eventServer, findings []model.Finding) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	events := NewEvents(server, nil, Install{}, logr.Discard())
	events.show(viewOf(findings))
	events.run(ctx)
}

func withRecorder(server *eventServer, findings []model.Finding) {
	broadcaster := toolsrecord.NewBroadcaster(toolsrecord.WithContext(klog.NewContext(context.Background(), logr.Discard())))
	defer broadcaster.Shutdown()
	broadcaster.StartRecordingToSink(&typedcorev1.EventSinkImpl{Interface: server})
	recorder := broadcaster.NewRecorder(nil, corev1.EventSource{Component: eventSource}).WithLogger(logr.Discard())
	for _, f := range findings {
		e := eventFor(f)
		recorder.Event(&e.InvolvedObject, e.Type, e.Reason, e.Message)
	}
	time.Sleep(time.Minute)
}

// countEvents runs the processes one after the other, each with one finding for each object,
// and counts the Events that exist then.
func countEvents(t *testing.T, objects int, processes ...emitter) (count int) {
	var findings []model.Finding
	for i := range objects {
		id := object.ID{Kind: object.Ingress, Namespace: "shop", Name: fmt.Sprint("web-", i)}
		findings = append(findings, model.Finding{Object: id, Severity: model.Broken, Message: "Secret shop/tls does not exist"})
	}
	synctest.Test(t, func(*testing.T) {
		server := &eventServer{names: map[string]bool{}}
		for _, run := range processes {
			run(server, findings)
		}
		server.mu.Lock()
		defer server.mu.Unlock()
		count = len(server.names)
	})
	return count
}

func TestRestartRepeatsNoEventWhichTheRecorderWould(t *testing.T) {
	assert.Equal(t, 3, countEvents(t, 3, withEvents, withEvents))
	assert.Equal(t, 6, countEvents(t, 3, withRecorder, withRecorder))
}

func TestBurstOfFindingsLosesNoEventWhichTheRecorderWould(t *testing.T) {
	const objects = 5000
	assert.Equal(t, objects, countEvents(t, objects, withEvents))
	recorded := countEvents(t, objects, withRecorder)
	assert.Less(t, recorded, objects)
	t.Logf("client-go's recorder wrote %d Events of %d", recorded, objects)
}
