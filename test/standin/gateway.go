package standin

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/refgate/refgate/test/standin/database"
	"github.com/refgate/refgate/test/standin/declarative"
	"github.com/refgate/refgate/test/standin/plugins"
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

	current atomic.Pointer[loaded]
	ports   *ports

	// database is nil unless the options ask for one.
	database   *database.Database
	rebuilding sync.Mutex
}

// loaded is a config in effect.
type loaded struct {
	hash     string
	entities declarative.Entities
	proxy    *proxy.Proxy
	// revision is that of the database, if there is one.
	revision int64
}

// Start opens the gateway's ports. It has no config yet, unless it shares a database.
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
	if options.DatabaseOf != nil {
		g.database = options.DatabaseOf.database
	} else if options.Database {
		g.database = database.New(g.catalog)
	}
	g.settings = proxy.Settings{
		Flavor: options.Flavor, Priorities: g.catalog.Priorities, Resolve: options.Resolve, Fallback: fallback,
		Pools: &proxy.Pools{}, Counters: &plugins.Counters{},
	}
	empty, err := proxy.New(&declarative.Config{}, g.settings)
	if err != nil {
		return nil, fmt.Errorf("stand-in gateway: %w", err)
	}
	g.current.Store(&loaded{hash: emptyHash, proxy: empty})
	g.ports, err = g.open()
	if err != nil {
		return nil, fmt.Errorf("stand-in gateway: %w", err)
	}
	return g, nil
}

// Close closes the ports and every connection.
func (g *Gateway) Close() {
	g.ports.close()
	g.settings.Pools.Close()
}

// AdminURL is the base URL of the Admin API.
func (g *Gateway) AdminURL() string { return "http://" + g.options.AdminAddr }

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

func (g *Gateway) proxy() *proxy.Proxy {
	if g.database != nil {
		g.followDatabase()
	}
	return g.current.Load().proxy
}
