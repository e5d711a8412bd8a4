package gateway

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Call is a request that arrived at the Admin API.
type Call struct {
	Method, Path string
	// Query is as it was sent, without the question mark.
	Query string
	At    time.Time
}

// String returns the method and the path, as in "PUT /routes/shop".
func (c Call) String() string { return c.Method + " " + c.Path }

// IsWrite reports whether the call asks for a change. A validation is a POST, but changes nothing.
func (c Call) IsWrite() bool {
	if strings.HasPrefix(c.Path, "/schemas/") {
		return false
	}
	return c.Method != http.MethodGet && c.Method != http.MethodHead && c.Method != http.MethodOptions
}

// IsWrite is [Call.IsWrite] for a request, to limit a fault with.
func IsWrite(r *http.Request) bool { return Call{Method: r.Method, Path: r.URL.Path}.IsWrite() }

type callLog struct {
	mu    sync.Mutex
	calls []Call
}

func (l *callLog) add(r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls = append(l.calls, Call{Method: r.Method, Path: r.URL.Path, Query: r.URL.RawQuery, At: time.Now()})
}

// Calls lists the requests to AdminURL since the last ForgetCalls, intercepted ones included, in the order of their arrival.
func (p *adminProxy) Calls() []Call {
	p.calls.mu.Lock()
	defer p.calls.mu.Unlock()
	return slices.Clone(p.calls.calls)
}

// Writes lists those of the Calls that ask for a change, each as its method and path.
func (p *adminProxy) Writes() []string {
	var writes []string
	for _, call := range p.Calls() {
		if call.IsWrite() {
			writes = append(writes, call.String())
		}
	}
	return writes
}

// ForgetCalls empties the list of Calls.
func (p *adminProxy) ForgetCalls() {
	p.calls.mu.Lock()
	defer p.calls.mu.Unlock()
	p.calls.calls = nil
}

// DirectAdminURL leads past the proxy, for a test's own calls: they are neither listed nor intercepted.
func (p *adminProxy) DirectAdminURL() string { return "http://" + p.engine.adminAddr() }
