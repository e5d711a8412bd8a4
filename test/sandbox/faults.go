package sandbox

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Fault is a way for a server to misbehave. It suits [Proxy.Intercept] and the
// stand-in gateway's InterceptAdmin.
type Fault func(next http.Handler) http.Handler

// When limits the fault to the requests that match.
func (f Fault) When(match func(*http.Request) bool) Fault {
	return func(next http.Handler) http.Handler {
		faulty := f(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if match(r) {
				faulty.ServeHTTP(w, r)
			} else {
				next.ServeHTTP(w, r)
			}
		})
	}
}

// Sometimes limits the fault to a random share of the requests.
func (f Fault) Sometimes(share float64) Fault {
	return f.When(func(*http.Request) bool { return rand.Float64() < share })
}

// Then gives the requests that the fault lets through to another.
func (f Fault) Then(other Fault) Fault {
	return func(next http.Handler) http.Handler { return f(other(next)) }
}

func instead(handler http.HandlerFunc) Fault {
	return func(http.Handler) http.Handler { return handler }
}

// Fail answers with an error. A 429 asks the client to wait for a second.
func Fail(code int) Fault {
	return instead(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // A client that is still writing would miss the answer.
		if code == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(failure(code, metav1.StatusReasonUnknown))
	})
}

// Hang gives no answer until the client gives up.
func Hang() Fault {
	return instead(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has left.
		<-r.Context().Done()
	})
}

// Expire ends each new watch as the API server does when its version has been compacted away.
func Expire() Fault {
	return instead(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"type": "ERROR", "object": failure(http.StatusGone, metav1.StatusReasonExpired)})
	}).When(IsWatch)
}

// Hold takes each answer at once and delivers it when wait returns, by which
// time it may be out of date. Watches pass.
func Hold(wait func(context.Context)) Fault {
	return Fault(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answer := httptest.NewRecorder()
			next.ServeHTTP(answer, r)
			wait(r.Context())
			maps.Copy(w.Header(), answer.Header())
			w.WriteHeader(answer.Code)
			_, _ = answer.Body.WriteTo(w)
		})
	}).When(func(r *http.Request) bool { return !IsWatch(r) })
}

// Slow holds each answer for a random time up to limit, so answers overtake each other.
func Slow(limit time.Duration) Fault {
	return Hold(func(ctx context.Context) {
		select {
		case <-time.After(rand.N(limit)):
		case <-ctx.Done():
		}
	})
}

// IsPush reports whether r gives a gateway a config.
func IsPush(r *http.Request) bool { return r.Method == http.MethodPost && r.URL.Path == "/config" }

// IsCall matches the requests with that method whose path starts with prefix. An empty method matches all.
func IsCall(method, prefix string) func(*http.Request) bool {
	return func(r *http.Request) bool {
		return (method == "" || r.Method == method) && strings.HasPrefix(r.URL.Path, prefix)
	}
}

func failure(code int, reason metav1.StatusReason) metav1.Status {
	return metav1.Status{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"},
		Status:   metav1.StatusFailure, Code: int32(code), Reason: reason, Message: "injected by the sandbox",
	}
}
