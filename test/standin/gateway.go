package standin

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/proxy"
	"github.com/refgate/refgate/test/standin/schema"
)

// emptyHash is the hash of a gateway without entities.
const emptyHash = "00000000000000000000000000000000"

// Gateway is a running stand-in. Its methods are safe for concurrent use.
type Gateway struct {
	// options hold the addresses that were really bound, and do not change after Start.
	options  Options
	catalog  *schema.Catalog
	settings proxy.Settings
	adminAPI http.Handler

	current      atomic.Pointer[loaded]
	posts, loads atomic.Int64
	onLoad       atomic.Pointer[func([]byte)]
	admin        atomic.Pointer[http.Handler]

	// loading orders loads, and their OnLoad calls.
	loading sync.Mutex

	lifecycle sync.Mutex
	running   *ports
}

// loaded is a config in effect.
type loaded struct {
	body  []byte
	hash  string
	proxy *proxy.Proxy
}

// Start opens the gateway's ports. It has no config yet.
func Start(options Options) (*Gateway, error) {
	options = options.withDefaults()
	if err := options.validate(); err != nil {
		return nil, fmt.Errorf("stand-in gateway: %w", err)
	}
	fallback, err := selfSigned()
	if err != nil {
		return nil, fmt.Errorf("stand-in gateway: default certificate: %w", err)
	}
	g := &Gateway{options: options, catalog: schema.NewCatalog(options.Flavor, options.Version, options.ExtraPlugins)}
	g.settings = proxy.Settings{Flavor: options.Flavor, Priorities: g.catalog.Priorities, Resolve: options.Resolve, Fallback: fallback}
	g.adminAPI = g.newAdminAPI()
	g.InterceptAdmin(nil)
	if err := g.Restart(); err != nil {
		return nil, err
	}
	return g, nil
}

// Restart stops the gateway if it runs, and brings it back on the same addresses with no config.
// Counters, OnLoad and InterceptAdmin stay.
func (g *Gateway) Restart() error {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stop()
	empty, err := proxy.New(&declarative.Config{}, g.settings)
	if err != nil {
		return fmt.Errorf("stand-in gateway: %w", err)
	}
	g.current.Store(&loaded{hash: emptyHash, proxy: empty})
	if g.running, err = g.open(); err != nil {
		return fmt.Errorf("stand-in gateway: %w", err)
	}
	return nil
}

// Stop closes the ports and every connection.
func (g *Gateway) Stop() {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stop()
}

func (g *Gateway) stop() {
	if g.running == nil {
		return
	}
	g.running.close()
	g.running = nil
	// A load that is under way ends here; a later one finds its run over.
	g.loading.Lock()
	defer g.loading.Unlock()
	g.current.Load().proxy.Retire()
}

// Close releases everything that the gateway holds.
func (g *Gateway) Close() { g.Stop() }

// AdminURL is the base URL of the Admin API.
func (g *Gateway) AdminURL() string {
	if g.options.AdminTLS != nil {
		return "https://" + g.options.AdminAddr
	}
	return "http://" + g.options.AdminAddr
}

// HTTPAddr is the address of the first HTTP listener.
func (g *Gateway) HTTPAddr() string { return g.Addr(HTTP, 0) }

// HTTPSAddr is the address of the first HTTPS listener.
func (g *Gateway) HTTPSAddr() string { return g.Addr(HTTPS, 0) }

// Addr is the address really bound for a listener, or "" if there is none. Port 0 means the first of its kind.
func (g *Gateway) Addr(kind ListenerKind, port int) string {
	for _, l := range g.options.Listeners {
		if l.Kind == kind && (port == 0 || l.Port == port) {
			return l.Addr
		}
	}
	return ""
}

// Hash is the configuration_hash of GET /status.
func (g *Gateway) Hash() string { return g.current.Load().hash }

// Config is the JSON text last loaded, or nil. The caller must not change it.
func (g *Gateway) Config() []byte { return g.current.Load().body }

// Posts counts the POST /config requests that arrived, intercepted ones included.
func (g *Gateway) Posts() int { return int(g.posts.Load()) }

// Loads counts the configs that took effect.
func (g *Gateway) Loads() int { return int(g.loads.Load()) }

// OnLoad sets the function that gets each config once it is in effect, before the 201 is sent.
// Calls do not overlap. The function must not call Stop, Restart or Close.
func (g *Gateway) OnLoad(fn func(body []byte)) { g.onLoad.Store(&fn) }

// InterceptAdmin puts a middleware before the Admin API, in place of any earlier one. Nil removes it.
func (g *Gateway) InterceptAdmin(middleware func(next http.Handler) http.Handler) {
	handler := g.adminAPI
	if middleware != nil {
		handler = middleware(handler)
	}
	g.admin.Store(&handler)
}

func (g *Gateway) proxy() *proxy.Proxy { return g.current.Load().proxy }
