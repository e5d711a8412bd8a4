package e2e

import (
	"encoding/json"
	"net/http"
	"path"
	"sync/atomic"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// useProxy makes a controller that starts later reach the API server through e.proxy.
func (e *env) useProxy() {
	e.t.Helper()
	if e.proxy != nil {
		return
	}
	require.Nil(e.t, e.controller, "the controller has started without the proxy")
	proxy, err := e.cluster.StartProxy()
	require.NoError(e.t, err)
	e.t.Cleanup(proxy.Close)
	e.proxy = proxy
}

// intercept shows each request for the API server to handle, which reports
// whether it has answered it. It replaces the previous handle.
func (e *env) intercept(handle func(http.ResponseWriter, *http.Request) bool) {
	e.t.Helper()
	e.useProxy()
	e.proxy.Intercept(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !handle(w, r) {
				next.ServeHTTP(w, r)
			}
		})
	})
}

// refuse answers the requests that match with an error, until heal. The check
// passes once the controller has been refused and has tried again.
func (e *env) refuse(code int, match func(*http.Request) bool) (retried check) {
	e.t.Helper()
	var refused atomic.Int64
	e.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !match(r) {
			return false
		}
		refused.Add(1)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(failure(code, metav1.StatusReasonUnknown))
		return true
	})
	return atLeast("the number of refused requests", 2, refused.Load)
}

func (e *env) heal() { e.proxy.Intercept(nil) }

func failure(code int, reason metav1.StatusReason) metav1.Status {
	return metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"},
		Status:   metav1.StatusFailure, Code: int32(code), Reason: reason, Message: "injected by the test",
	}
}

// forResource matches lists and watches of a resource.
func forResource(resource string) func(*http.Request) bool {
	return func(r *http.Request) bool { return path.Base(r.URL.Path) == resource }
}

// forSecret matches whatever asks for one Secret by name.
func forSecret(name string) func(*http.Request) bool {
	return func(r *http.Request) bool {
		return forResource("secrets")(r) && r.URL.Query().Get("fieldSelector") == "metadata.name="+name
	}
}

// isSecretWatch matches the watches that follow referenced Secrets, in either mode.
func isSecretWatch(r *http.Request) bool {
	return forResource("secrets")(r) && sandbox.IsWatch(r) && !r.URL.Query().Has("labelSelector")
}
