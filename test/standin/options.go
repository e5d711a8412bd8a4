package standin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/refgate/refgate/test/standin/proxy"
	"github.com/refgate/refgate/test/standin/router"
)

// Options configure a gateway. The zero value is a default Kong that can reach no backend.
type Options struct {
	// Flavor is the router_flavor: traditional_compatible (the default), expressions or traditional.
	Flavor string
	// Version and Edition are what GET / reports: 3.9.3 and community by default.
	Version, Edition string
	// Database makes it a Kong with PostgreSQL, which is configured one entity at a time and refuses POST /config.
	Database bool
	// DatabaseOf, if set, is a gateway whose database this one uses, as a second node or a restarted one does. It may be closed.
	DatabaseOf *Gateway
	// Resolve maps a network ("tcp" or "udp") and a target's host:port, as the config writes it,
	// to a loopback ip:port. Whatever it does not map, or maps elsewhere, is refused. DNS is never asked.
	Resolve func(network, address string) (string, bool)
	// AdminAddr must be a loopback ip:port. The default is 127.0.0.1:0.
	AdminAddr string
	// Listeners default to HTTP on port 8000 and HTTPS on port 8443.
	Listeners []Listener
	// ExtraPlugins are custom plugins, which take any config. A request that meets one gets 501.
	ExtraPlugins []string
	// MaxConfigMiB is the limit on the body of an Admin API request. The default is 10.
	MaxConfigMiB int
	// OnHalfLoad, if set, is called during a load, while the new routes are served with the old plugins.
	OnHalfLoad func()
}

// ListenerKind is what a listener speaks.
type ListenerKind string

// HTTP and HTTPS are proxy listeners; the others are stream listeners.
const (
	HTTP  ListenerKind = "http"
	HTTPS ListenerKind = "https"
	TCP   ListenerKind = "tcp"
	TLS   ListenerKind = "tls"
	UDP   ListenerKind = "udp"
)

// Listener is a port for traffic.
type Listener struct {
	Kind ListenerKind
	// Port is what GET / reports and what routes see as net.dst.port.
	Port int
	// Addr is the loopback ip:port that is really bound. The default is 127.0.0.1:0.
	Addr string
}

const anyLoopbackPort = "127.0.0.1:0"

func (o Options) withDefaults() Options {
	o.Flavor = cmp.Or(o.Flavor, router.TraditionalCompatible)
	o.Version, o.Edition = cmp.Or(o.Version, "3.9.3"), cmp.Or(o.Edition, "community")
	o.AdminAddr, o.MaxConfigMiB = cmp.Or(o.AdminAddr, anyLoopbackPort), cmp.Or(o.MaxConfigMiB, 10)
	o.Listeners = slices.Clone(o.Listeners)
	if len(o.Listeners) == 0 {
		o.Listeners = []Listener{{Kind: HTTP, Port: 8000}, {Kind: HTTPS, Port: 8443}}
	}
	for i := range o.Listeners {
		o.Listeners[i].Addr = cmp.Or(o.Listeners[i].Addr, anyLoopbackPort)
	}
	return o
}

func (o Options) validate() error {
	if !slices.Contains([]string{router.Traditional, router.TraditionalCompatible, router.Expressions}, o.Flavor) {
		return fmt.Errorf("unknown router flavor %q", o.Flavor)
	}
	if o.DatabaseOf != nil && (!o.Database || o.DatabaseOf.database == nil) {
		return errors.New("gateways that share a database must both have the option Database")
	}
	if !proxy.IsLoopback(o.AdminAddr) {
		return fmt.Errorf("admin address %q is not a loopback ip:port", o.AdminAddr)
	}
	for _, l := range o.Listeners {
		if !slices.Contains([]ListenerKind{HTTP, HTTPS, TCP, TLS, UDP}, l.Kind) {
			return fmt.Errorf("listener on port %d: unknown kind %q", l.Port, l.Kind)
		}
		if !proxy.IsLoopback(l.Addr) {
			return fmt.Errorf("listener on port %d: address %q is not a loopback ip:port", l.Port, l.Addr)
		}
	}
	return nil
}
