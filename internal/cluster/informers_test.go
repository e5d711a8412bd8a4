package cluster_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

// An informer's own first list asks for resourceVersion=0, which any stale copy satisfies, and which a server answers in one piece.
func TestFirstListIsConsistentAndPaged(t *testing.T) {
	lists := make(chan url.Values, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if query.Has("watch") {
			assert.False(t, query.Has("sendInitialEvents"))
			<-r.Context().Done()
			return
		}
		lists <- query
		name, next := "first", "more"
		if query.Has("continue") {
			name, next = "second", ""
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "ServiceList", "metadata": {"resourceVersion": "7", "continue": %q},
			"items": [{"metadata": {"namespace": "shop", "name": %q, "annotations": {"unread": "x"}}}]}`, next, name)
	}))
	defer server.Close()
	client, err := cluster.NewClient(&rest.Config{Host: server.URL})
	require.NoError(t, err)
	informers, err := cluster.NewInformers(client, []cluster.Watch{{Kind: object.Service}}, time.Minute, logr.Discard())
	require.NoError(t, err)
	require.ErrorContains(t, informers.Health.Err(), "waiting to list Service")

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- informers.Start(ctx) }()
	<-informers.Health.Listed()
	services := informers.Cache.List(object.Service)
	stop()
	require.NoError(t, <-stopped)

	require.Len(t, services, 2)
	assert.Empty(t, services[0].GetAnnotations())
	assert.Equal(t, url.Values{"limit": {"500"}}, <-lists)
}

func TestLabelledSecretsAreListedFromTheCacheOfAServerThatWouldReadThemAllFromEtcd(t *testing.T) {
	for release, wantVersion := range map[string]string{"v1.30.14-eks-3025e55": "0", "v1.31.0": "", "v1.34.3+k3s1": ""} {
		lists := make(chan url.Values, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if r.URL.Path == "/version" {
				fmt.Fprintf(w, `{"gitVersion": %q}`, release)
				return
			}
			lists <- r.URL.Query()
			fmt.Fprint(w, `{"items": []}`)
		}))
		client, err := cluster.NewClient(&rest.Config{Host: server.URL})
		require.NoError(t, err)
		_, err = client.List(t.Context(), cluster.Watch{Kind: object.Secret, LabelSelector: "konghq.com/ca-cert=true"}, "")
		server.Close()
		require.NoError(t, err)
		assert.Equal(t, wantVersion, (<-lists).Get("resourceVersion"), release)
	}
}

func TestWatchThatIsPutOffForASecondIsNoFailure(t *testing.T) {
	var watches atomic.Int32
	opened := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case !r.URL.Query().Has("watch"):
			fmt.Fprint(w, `{"metadata": {"resourceVersion": "7"}, "items": []}`)
		case watches.Add(1) == 1:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			close(opened)
			<-r.Context().Done()
		}
	}))
	defer server.Close()
	client, err := cluster.NewClient(&rest.Config{Host: server.URL})
	require.NoError(t, err)
	informers, err := cluster.NewInformers(client, []cluster.Watch{{Kind: object.Ingress}}, time.Minute, logr.Discard())
	require.NoError(t, err)

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- informers.Start(ctx) }()
	<-opened
	assert.Zero(t, informers.Health.States()[object.Ingress][cluster.Failing])
	stop()
	require.NoError(t, <-stopped)
}
