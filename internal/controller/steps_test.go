package controller

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	netv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

var webPlugin = webIngress.As(object.KongPlugin)

// afterStartUp returns what reconcilers share, for a cache that has gained one Ingress. Every Secret is as given.
func afterStartUp(secret reftrack.Result) *shared {
	cache := cluster.NewFixedCache(&netv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Annotations: map[string]string{"konghq.com/plugins": "web"}},
		Spec: netv1.IngressSpec{
			IngressClassName: new("kong"),
			TLS:              []netv1.IngressTLS{{Hosts: []string{"shop.example.com"}, SecretName: "tls"}},
			DefaultBackend:   &netv1.IngressBackend{Service: &netv1.IngressServiceBackend{Name: "web"}},
		},
	})
	lookup := Lookup(func(ref reftrack.Ref) reftrack.Result {
		secret.Ref = ref
		return secret
	})
	s := newShared(Options{IngressClass: "kong"}, cache, lookup, store.New())
	s.barrier, s.enqueue = newStartupBarrier(1, s.store.Advance), func(object.ID) {}
	s.barrier.addKind(nil)
	return s
}

func requeueAfter(t *testing.T, s *shared, id object.ID) time.Duration {
	t.Helper()
	result, err := newReconcilers(s)[id.Kind].Reconcile(t.Context(), requestFor(id))
	require.NoError(t, err)
	return result.RequeueAfter
}

func TestOnlyAMissingSecretIsRetriedAndEverMoreRarely(t *testing.T) {
	backoff, never := []time.Duration{time.Second, 2 * time.Second}, []time.Duration{0, 0}
	for name, tc := range map[string]struct {
		secret reftrack.Result
		want   []time.Duration
	}{
		"being read": {reftrack.Result{}, never},
		"unreadable": {reftrack.Result{Err: errors.New("timeout")}, backoff},
		"absent":     {reftrack.Result{State: reftrack.Absent}, backoff},
		"present":    {reftrack.Result{State: reftrack.Present}, never},
	} {
		s := afterStartUp(tc.secret)
		assert.Equal(t, tc.want, []time.Duration{requeueAfter(t, s, webIngress), requeueAfter(t, s, webIngress)}, name)
		assert.NotNil(t, s.store.Latest(webIngress), "%s: a reconciler never waits", name)
	}
}

func TestPluginThatTheCacheLacksIsAbsentOnlyIfTheAPIServerSaysSo(t *testing.T) {
	const list = `{"resources": [{"name": "kongplugins"}], "items": ` // It answers discovery too.
	for name, tc := range map[string]struct{ answer, obstacle string }{
		"absent":     {list + `[]}`, ""},
		"late":       {list + `[{"metadata": {"name": "web"}}]}`, "has not delivered it"},
		"unreadable": {"?", "cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				_, _ = io.WriteString(w, tc.answer)
			}))
			defer server.Close()
			client, err := cluster.NewClient(&rest.Config{Host: server.URL})
			require.NoError(t, err)
			s := afterStartUp(reftrack.Result{State: reftrack.Present})
			s.live = &liveCluster{lag: cluster.NewLag(client, s.cache)}

			requeueAfter(t, s, webIngress)
			retry := requeueAfter(t, s, webPlugin)
			snapshot, _ := s.store.Snapshot()
			open := slices.DeleteFunc(slices.Collect(snapshot.Questions()), func(q store.OpenQuestion) bool { return q.About != webPlugin })
			if tc.obstacle == "" {
				assert.Empty(t, open)
				assert.Zero(t, retry)
				return
			}
			require.Len(t, open, 1)
			assert.Contains(t, open[0].Obstacle, tc.obstacle)
			assert.NotZero(t, retry)
		})
	}
}

// No watch says when the API server is well again, and the asker's routes close when its deadline passes.
func TestFailedLookupIsRetriedSoonHoweverOftenTheObjectWasWoken(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusInternalServerError)
	}))
	defer server.Close()
	client, err := cluster.NewClient(&rest.Config{Host: server.URL})
	require.NoError(t, err)
	s := afterStartUp(reftrack.Result{State: reftrack.Present})
	s.live = &liveCluster{lag: cluster.NewLag(client, s.cache)}

	requeueAfter(t, s, webIngress)
	for range 20 {
		requeueAfter(t, s, webPlugin)
	}
	assert.Equal(t, 10*time.Second, requeueAfter(t, s, webPlugin))
}
