package sandbox

import (
	"context"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"

	"k8s.io/client-go/rest"
)

// A Proxy stands before the API server, to watch requests and to break them. It
// passes bearer tokens on and has no rights of its own.
type Proxy struct {
	server *httptest.Server
	bytes  atomic.Int64
	stalls atomic.Int64 // How often StallWatches has been called.

	mu        sync.Mutex
	intercept func(next http.Handler) http.Handler
	watches   context.Context // Ends the watches that are open now.
	cut       context.CancelFunc
}

// StartProxy starts a proxy that speaks TLS and HTTP/2, as the API server does.
func (c *Cluster) StartProxy() (*Proxy, error) {
	target, err := url.Parse(c.Config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(c.Config))
	if err != nil {
		return nil, err
	}
	p := &Proxy{}
	p.watches, p.cut = context.WithCancel(context.Background())
	quiet := log.New(io.Discard, "", 0) // Broken connections are what a proxy is here for.
	forward := &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      quiet,
		ModifyResponse: func(resp *http.Response) error {
			resp.Body = countingBody{resp.Body, &p.bytes}
			return nil
		},
	}
	p.server = httptest.NewUnstartedServer(p.handler(forward))
	p.server.EnableHTTP2 = true
	p.server.Config.ErrorLog = quiet
	p.server.StartTLS()
	return p, nil
}

func (p *Proxy) handler(forward http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		intercept, watches := p.intercept, p.watches
		p.mu.Unlock()

		if IsWatch(r) {
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(watches, cancel)()
			r = r.WithContext(ctx)

			stream := &stallingWriter{ResponseWriter: w, stalls: &p.stalls, atStart: p.stalls.Load()}
			w = stream
			defer func() {
				if stream.stalled() { // The end of the watch is lost like the rest.
					<-ctx.Done()
				}
			}()
		}
		next := forward
		if intercept != nil {
			next = intercept(next)
		}
		next.ServeHTTP(w, r)
	}
}

// Redirect returns a copy of config that goes through the proxy.
func (p *Proxy) Redirect(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.Host = p.server.URL
	config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	return config
}

// Intercept wraps the handling of every later request. It replaces the previous
// wrapper; nil removes it.
func (p *Proxy) Intercept(wrap func(next http.Handler) http.Handler) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.intercept = wrap
}

// CutWatches breaks every open watch.
func (p *Proxy) CutWatches() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cut()
	p.watches, p.cut = context.WithCancel(context.Background())
}

// StallWatches makes every open watch fall silent for good, with its connection intact.
func (p *Proxy) StallWatches() { p.stalls.Add(1) }

// BytesRead returns the size of all response bodies so far, as they crossed the wire.
func (p *Proxy) BytesRead() int64 { return p.bytes.Load() }

// Close stops the proxy and breaks its connections.
func (p *Proxy) Close() {
	_ = p.server.Config.Close() // On its own, httptest would wait for watches to end.
	p.server.Close()
}

// IsWatch reports whether r asks the API server for a watch.
func IsWatch(r *http.Request) bool {
	watch := r.URL.Query().Get("watch")
	return watch == "true" || watch == "1"
}

type countingBody struct {
	io.ReadCloser
	total *atomic.Int64
}

func (b countingBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.total.Add(int64(n))
	return n, err
}

type stallingWriter struct {
	http.ResponseWriter
	stalls  *atomic.Int64
	atStart int64
}

func (w *stallingWriter) stalled() bool { return w.stalls.Load() != w.atStart }

func (w *stallingWriter) Write(p []byte) (int, error) {
	if w.stalled() {
		return len(p), nil
	}
	return w.ResponseWriter.Write(p)
}

// Unwrap lets the reverse proxy flush.
func (w *stallingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
