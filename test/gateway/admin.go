package gateway

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refgate/refgate/test/sandbox"
)

// quiet takes the place of net/http's logger: tests break connections on purpose.
var quiet = log.New(io.Discard, "", 0)

// An adminProxy stands before an engine's Admin API, to watch it and to break it.
type adminProxy struct {
	engine    engine
	addr      string
	tlsConfig *tls.Config
	// client keeps connections only to a gateway with a database, which gets thousands of calls.
	client *http.Client
	calls  callLog

	posts, loads atomic.Int64
	config       atomic.Pointer[[]byte]
	onLoad       atomic.Pointer[func([]byte)]
	middleware   atomic.Pointer[sandbox.Fault]
	// loading orders the loads, and their OnLoad calls.
	loading sync.Mutex

	// server and endRun are nil while the gateway is stopped.
	server *http.Server
	endRun context.CancelFunc
}

func newAdminProxy(e engine, options Options) (*adminProxy, error) {
	addr, err := options.freeAddr()
	if err != nil {
		return nil, err
	}
	// An idle connection must end before nginx ends it, after 75 s.
	transport := &http.Transport{DisableKeepAlives: !options.Database, MaxIdleConnsPerHost: 100, IdleConnTimeout: 30 * time.Second}
	client := &http.Client{Transport: transport}
	return &adminProxy{engine: e, addr: addr, tlsConfig: options.AdminTLS, client: client}, nil
}

func (p *adminProxy) open() error {
	listener, err := net.Listen("tcp", p.addr)
	if err != nil {
		return err
	}
	run, endRun := context.WithCancel(context.Background())
	server := &http.Server{Handler: p.handler(run), TLSConfig: p.tlsConfig.Clone(), ErrorLog: quiet, ReadHeaderTimeout: time.Minute}
	p.server, p.endRun = server, func() {
		endRun()
		_ = listener.Close() // The server may not have taken it over yet.
	}
	go func() { // Both calls return only once the server is closed.
		if server.TLSConfig != nil {
			_ = server.ServeTLS(listener, "", "")
		} else {
			_ = server.Serve(listener)
		}
	}()
	return nil
}

func (p *adminProxy) shut() {
	if p.server == nil {
		return
	}
	p.endRun()
	_ = p.server.Close()
	p.server, p.endRun = nil, nil
	p.client.CloseIdleConnections() // A restart of the engine would break them.
	// A load that is under way must not be counted for the next run.
	p.loading.Lock()
	defer p.loading.Unlock()
}

func (p *adminProxy) handler(run context.Context) http.HandlerFunc {
	forward := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if sandbox.IsPush(r) {
			p.forwardPush(run, w, r)
		} else {
			p.reverseProxy().ServeHTTP(w, r)
		}
	})
	return func(w http.ResponseWriter, r *http.Request) {
		p.calls.add(r)
		if sandbox.IsPush(r) {
			p.posts.Add(1)
		}
		if middleware := p.middleware.Load(); middleware != nil && *middleware != nil {
			(*middleware)(forward).ServeHTTP(w, r)
		} else {
			forward(w, r)
		}
	}
}

func (p *adminProxy) reverseProxy() *httputil.ReverseProxy {
	target := &url.URL{Scheme: "http", Host: p.engine.adminAddr()}
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: p.client.Transport,
		ErrorLog:  quiet,
	}
}

// forwardPush goes on when the client leaves, as Kong does, and ends only with the run.
func (p *adminProxy) forwardPush(run context.Context, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r = r.WithContext(run)
	r.Body = io.NopCloser(bytes.NewReader(body))

	p.loading.Lock()
	defer p.loading.Unlock()
	proxy := p.reverseProxy()
	proxy.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode != http.StatusCreated {
			return nil
		}
		if err := p.engine.awaitLoad(run); err != nil {
			return err
		}
		p.config.Store(&body)
		p.loads.Add(1)
		if onLoad := p.onLoad.Load(); onLoad != nil && *onLoad != nil {
			(*onLoad)(body)
		}
		return nil
	}
	proxy.ServeHTTP(w, r)
}

func (p *adminProxy) forgetConfig() { p.config.Store(nil) }

// AdminURL is the base URL of the Admin API.
func (p *adminProxy) AdminURL() string {
	if p.tlsConfig != nil {
		return "https://" + p.addr
	}
	return "http://" + p.addr
}

// Config is the text that was last loaded, or nil. The caller must not change it.
func (p *adminProxy) Config() []byte {
	if config := p.config.Load(); config != nil {
		return *config
	}
	return nil
}

// Posts counts the POST /config requests that arrived, intercepted ones included.
func (p *adminProxy) Posts() int { return int(p.posts.Load()) }

// Loads counts the configs that took effect.
func (p *adminProxy) Loads() int { return int(p.loads.Load()) }

// OnLoad sets the function that gets each config once it is in effect, before the 201 is sent.
// Calls do not overlap. The function must not stop or restart the gateway.
func (p *adminProxy) OnLoad(fn func(body []byte)) { p.onLoad.Store(&fn) }

// InterceptAdmin puts a middleware before the Admin API, in place of any earlier one. Nil removes it.
func (p *adminProxy) InterceptAdmin(middleware sandbox.Fault) { p.middleware.Store(&middleware) }

// Hash returns the configuration_hash of GET /status, or "" if the gateway does not answer.
func (p *adminProxy) Hash() string {
	response, err := p.client.Get("http://" + p.engine.adminAddr() + "/status")
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	var status struct {
		Hash string `json:"configuration_hash"`
	}
	_ = json.NewDecoder(response.Body).Decode(&status) // Any other answer has no hash.
	return status.Hash
}

// Load posts a config as Refgate does, and returns an error unless it took effect.
func (p *adminProxy) Load(ctx context.Context, config []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.AdminURL()+"/config?flatten_errors=1", bytes.NewReader(config))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "text/yaml")
	response, err := p.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusCreated {
		err = fmt.Errorf("the gateway answered %s: %s", response.Status, answer)
	}
	return err
}
