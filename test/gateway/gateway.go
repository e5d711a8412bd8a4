package gateway

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/refgate/refgate/test/sandbox"
)

// An engine is the program that does a gateway's work: Kong or the stand-in.
type engine interface {
	// start brings it up on the same addresses each time, with no config but what a database holds.
	start() error
	stop()
	adminAddr() string
	// addr returns where to connect for a listener.
	addr(Listener) string
	// awaitLoad returns once traffic follows the config that it has just accepted.
	awaitLoad(context.Context) error
	log() string
}

// A Gateway is Kong or the stand-in. Its methods are safe for concurrent use.
type Gateway struct {
	*adminProxy
	options Options
	engine  engine
	// database is nil unless the gateway is Kong with PostgreSQL. A node from AddNode has one that it does not own.
	database     *postgres
	ownsDatabase bool

	lifecycle sync.Mutex
}

// Start returns a running gateway that has no config yet.
func Start(options Options) (*Gateway, error) {
	g, err := New(options)
	if err != nil {
		return nil, err
	}
	if err := g.Restart(); err != nil {
		return nil, err
	}
	return g, nil
}

// New returns a gateway that has its addresses but does not run until [Gateway.Restart].
func New(options Options) (*Gateway, error) {
	options = options.withDefaults()
	g := &Gateway{options: options}
	onKong := sandbox.KongCommand() != "" && options.Pretend == nil
	if onKong && options.Database {
		g.database, g.ownsDatabase = newPostgres(), true
	}
	var err error
	switch {
	case onKong && options.Hybrid:
		g.engine, err = newHybrid(options, g.database)
	case onKong:
		g.engine, err = newKong(options, g.database)
	case options.Hybrid:
		err = errors.New("a hybrid pair takes Kong itself: set KONG")
	default:
		g.engine, err = newStandIn(options)
	}
	if err != nil {
		return nil, err
	}
	g.adminProxy, err = newAdminProxy(g.engine, options)
	if err != nil {
		return nil, err
	}
	return g, nil
}

// IsKong reports whether the gateway is Kong itself.
func (g *Gateway) IsKong() bool {
	_, isStandIn := g.engine.(*standIn)
	return !isStandIn
}

// MasterPID returns the process ID of Kong's nginx.
func (g *Gateway) MasterPID() (int, error) {
	k, ok := g.engine.(*kong)
	if !ok {
		return 0, errors.New("only a single Kong has one process of its own")
	}
	return k.masterPID()
}

// OnHalfLoad sets the function that is called during a load, while the new routes are served with the old plugins.
// Only the stand-in can be held there. Kong passes through on its own, and takes longer the more plugins it has.
func (g *Gateway) OnHalfLoad(fn func()) {
	if s, ok := g.engine.(*standIn); ok {
		s.onHalfLoad.Store(&fn)
	}
}

// Restart stops the gateway if it runs, and brings it up on the same addresses with no
// config but what its PostgreSQL holds. The counters, OnLoad and InterceptAdmin stay.
func (g *Gateway) Restart() error {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stopLocked()
	g.forgetConfig()
	createsDatabase := g.ownsDatabase && !g.database.exists()
	var err error
	if createsDatabase {
		err = g.database.create()
	}
	if err == nil {
		err = g.engine.start()
	}
	if err == nil {
		err = g.open()
	}
	if err != nil {
		g.stopLocked()
		if createsDatabase {
			g.database.remove()
		}
		return fmt.Errorf("start the gateway: %w\n%s", err, g.Log())
	}
	return nil
}

// Stop closes the ports and every connection, and releases all that the gateway holds, its database included.
func (g *Gateway) Stop() {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stopLocked()
	if g.ownsDatabase {
		g.database.remove()
	}
}

// StopNode is like Stop, but leaves PostgreSQL running, for other nodes and for [Gateway.Restart].
func (g *Gateway) StopNode() {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stopLocked()
}

func (g *Gateway) stopLocked() {
	g.shut()
	g.engine.stop()
}

// Log returns the end of Kong's error log. The stand-in has none.
func (g *Gateway) Log() string { return g.engine.log() }

// HTTPAddr is the address of the first HTTP listener.
func (g *Gateway) HTTPAddr() string { return g.Addr(HTTP, 0) }

// HTTPSAddr is the address of the first HTTPS listener.
func (g *Gateway) HTTPSAddr() string { return g.Addr(HTTPS, 0) }

// Addr returns where to connect for a listener, or "" if there is none. Port 0 means the first of its kind.
func (g *Gateway) Addr(kind ListenerKind, port int) string {
	for _, l := range g.options.Listeners {
		if l.Kind == kind && (port == 0 || l.Port == port) {
			return g.engine.addr(l)
		}
	}
	return ""
}

// Engine names what a gateway is in this process, for people to read.
func Engine() string {
	if sandbox.KongCommand() != "" {
		return "Kong"
	}
	return "the stand-in"
}
