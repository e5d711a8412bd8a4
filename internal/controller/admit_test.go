package controller

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// The reconcilers here are stepped by hand and have no timers, so only a wake-up moves them.

var (
	web        = metav1.ObjectMeta{Namespace: "shop", Name: "web"}
	webIngress = object.ID{Kind: object.Ingress, Namespace: "shop", Name: "web"}
)

// stepped returns reconcilers for which every Secret is as given, and a function that
// runs them until nothing is queued and returns the last outcome of each object.
func stepped(t *testing.T, secret reftrack.Result) (*Controllers, func() map[object.ID]outcome) {
	t.Helper()
	lookup := Lookup(func(ref reftrack.Ref) reftrack.Result {
		secret.Ref = ref
		return secret
	})
	c := newControllers(Options{IngressClass: "kong"}, cluster.NewCache(), lookup, store.New())
	var queue []object.ID
	for kind := range c.kinds {
		c.work.attach(kind, func(id object.ID) { queue = append(queue, id) })
	}
	c.work.markListed()
	c.cache.Put(&netv1.Ingress{ObjectMeta: web, Spec: netv1.IngressSpec{
		IngressClassName: new("kong"),
		TLS:              []netv1.IngressTLS{{Hosts: []string{"shop.example.com"}, SecretName: "tls"}},
		DefaultBackend:   &netv1.IngressBackend{Service: &netv1.IngressServiceBackend{Name: "web"}},
	}})
	return c, func() map[object.ID]outcome {
		outcomes := map[object.ID]outcome{}
		for len(queue) > 0 {
			id := queue[0]
			queue = queue[1:]
			outcomes[id] = c.reconcile(t.Context(), id)
		}
		return outcomes
	}
}

func TestOnlyAMissingReferenceIsRetried(t *testing.T) {
	for name, c := range map[string]struct {
		secret reftrack.Result
		retry  bool
	}{
		"being read": {reftrack.Result{}, false},
		"unreadable": {reftrack.Result{Err: errors.New("timeout")}, true},
		"absent":     {reftrack.Result{State: reftrack.Absent}, true},
		"present":    {reftrack.Result{State: reftrack.Present}, false},
	} {
		_, drain := stepped(t, c.secret)
		got := drain()[webIngress]
		assert.Equal(t, c.retry, got.retry, name)
		assert.Equal(t, c.secret.State != reftrack.Unknown, got.stored, name)
		assert.Zero(t, got.giveUpAt, name)
	}
}

func TestALateWatchWakesTheObjectThatWaitsForIt(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"apiVersion": "v1", "kind": "Service"}`)
	}))
	defer server.Close()
	client, err := cluster.NewClient(&rest.Config{Host: server.URL})
	require.NoError(t, err)
	c, drain := stepped(t, reftrack.Result{State: reftrack.Absent})
	c.client = client

	waiting := drain()[webIngress]
	require.Equal(t, "Service shop/web", waiting.waitingFor)
	assert.NotZero(t, waiting.giveUpAt, "the wait must end by itself, however far the backoff has grown")

	c.cache.Put(&corev1.Service{ObjectMeta: web})
	assert.True(t, drain()[webIngress].stored)
	assert.Empty(t, c.work.expects)
}
