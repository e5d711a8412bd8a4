package cluster

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/internal/object"
)

// patience is how long a test waits for something that takes milliseconds.
const patience = 10 * time.Second

// informersFor returns informers that have not been started, for an API server that is the handler.
func informersFor(t *testing.T, handler http.HandlerFunc, watches ...Watch) *Informers {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	client, err := NewClient(&rest.Config{Host: server.URL, QPS: -1})
	require.NoError(t, err)
	informers, err := NewInformers(client, watches, time.Minute, logr.Discard())
	require.NoError(t, err)
	return informers
}

func writeList(w http.ResponseWriter, version string, objects ...object.Object) {
	items, _ := json.Marshal(objects)
	fmt.Fprintf(w, `{"metadata": {"resourceVersion": %q}, "items": %s}`, version, items)
}

func receive[T any](t *testing.T, from <-chan T, what string) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		require.FailNow(t, "timed out", "waiting for %s", what)
	}
	return value
}
