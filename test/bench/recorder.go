package main

import (
	"bytes"
	"context"
	"crypto/md5"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"
)

// root is as much of Kong's GET / as the controllers read.
const root = `{
  "version": "3.9.3", "edition": "community", "tagline": "A recording Admin API for benchmarks",
  "plugins": {"available_on_server": {"key-auth": {}, "request-termination": {}}},
  "configuration": {
    "database": "off", "router_flavor": "traditional_compatible", "role": "traditional",
    "proxy_listeners": [
      {"ip": "0.0.0.0", "port": 8000, "listener": "0.0.0.0:8000", "ssl": false},
      {"ip": "0.0.0.0", "port": 8443, "listener": "0.0.0.0:8443 ssl", "ssl": true}
    ],
    "stream_listeners": {}
  }
}`

// A recorder is an Admin API that notes each config and its time. The config is looked at afterwards.
type recorder struct {
	url   string
	close func()
	// kongCPUSeconds is nil unless a gateway takes the configs.
	kongCPUSeconds func() (float64, error)
	pushes         atomic.Int64
	latest         atomic.Pointer[push]

	mu      sync.Mutex
	unseen  []*push
	arrived chan struct{}
}

type push struct {
	at   time.Time
	body []byte
	hash func() string
}

func newRecorder() *recorder {
	r := &recorder{arrived: make(chan struct{}, 1)}
	r.latest.Store(&push{hash: func() string { return fmt.Sprintf("%032d", 0) }})
	return r
}

// startRecorder returns one that accepts any config and never parses it. A config's time is that of its last byte.
func startRecorder() *recorder {
	r := newRecorder()
	mux := http.NewServeMux()
	mux.HandleFunc("POST /config", r.record)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, root) })
	mux.HandleFunc("GET /status", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, `{"configuration_hash": "`+r.latest.Load().hash()+`"}`)
	})
	// KIC lists each kind of entity when it starts, to find a last good config.
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, `{"data": [], "next": null}`) })
	server := httptest.NewServer(mux)
	r.url, r.close = server.URL, server.Close
	return r
}

func answer(w http.ResponseWriter, status int, body string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // The controller may have been stopped.
}

func (r *recorder) record(w http.ResponseWriter, req *http.Request) {
	body := bytes.NewBuffer(make([]byte, 0, max(0, req.ContentLength)+bytes.MinRead))
	if _, err := body.ReadFrom(req.Body); err != nil {
		answer(w, http.StatusBadRequest, `{"message": "the body was cut short"}`)
		return
	}
	r.note(body.Bytes())
	answer(w, http.StatusCreated, "{}")
}

// note records a config that has taken effect just now.
func (r *recorder) note(config []byte) {
	p := &push{at: time.Now(), body: config}
	p.hash = sync.OnceValue(func() string { return fmt.Sprintf("%x", md5.Sum(p.body)) })
	r.latest.Store(p)
	r.pushes.Add(1)

	r.mu.Lock()
	r.unseen = append(r.unseen, p)
	r.mu.Unlock()
	select {
	case r.arrived <- struct{}{}:
	default:
	}
}

// await returns when the first complete config arrived, of those that no earlier call has seen.
func (r *recorder) await(ctx context.Context, want *state) (time.Time, error) {
	progress := "no config arrived"
	for {
		r.mu.Lock()
		pushes := r.unseen
		r.unseen = nil
		r.mu.Unlock()
		for _, p := range pushes {
			missing := want.marks.missingFrom(p.body)
			if missing == 0 {
				return p.at, nil
			}
			progress = fmt.Sprintf("the last config lacked %d of %d routes, targets, certificates and credentials", missing, len(want.marks))
		}
		select {
		case <-r.arrived:
		case <-ctx.Done():
			return time.Time{}, fmt.Errorf("%s: %w", progress, context.Cause(ctx))
		}
	}
}
