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
	// start brings it up with no config, on the same addresses each time.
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
	listeners []Listener
	engine    engine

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
	g := &Gateway{listeners: options.Listeners}
	var err error
	if sandbox.KongCommand() != "" && options.Pretend == nil {
		g.engine, err = newKong(options)
	} else {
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
	_, ok := g.engine.(*kong)
	return ok
}

// MasterPID returns the process ID of Kong's nginx.
func (g *Gateway) MasterPID() (int, error) {
	k, ok := g.engine.(*kong)
	if !ok {
		return 0, errors.New("the stand-in has no process of its own")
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
// config. The counters, OnLoad and InterceptAdmin stay.
func (g *Gateway) Restart() error {
	g.lifecycle.Lock()
	defer g.lifecycle.Unlock()
	g.stopLocked()
	g.forgetConfig()
	err := g.engine.start()
	if err == nil {
		err = g.open()
	}
	if err != nil {
		g.stopLocked()
		return fmt.Errorf("start the gateway: %w\n%s", err, g.Log())
	}
	return nil
}

// Stop closes the ports and every connection, and releases all that the gateway holds.
func (g *Gateway) Stop() {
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
	for _, l := range g.listeners {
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
