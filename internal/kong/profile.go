// Package kong says what one Kong can do, by its version and router, and which IDs it gives to entities.
package kong

import (
	"slices"
)

// Flavor is Kong's router_flavor.
type Flavor string

// The router flavors.
const (
	Traditional           Flavor = "traditional"
	TraditionalCompatible Flavor = "traditional_compatible"
	Expressions           Flavor = "expressions"
)

// Profile is what translation has to know of a Kong. Kongs with equal profiles get the same config.
type Profile struct {
	Flavor Flavor
	// Version is as Kong reports it.
	Version string
	// Plugins are the names of the plugins that it has loaded, sorted. Nil means not known.
	Plugins []string
	// Listeners are its proxy and stream ports.
	Listeners []Listener
	// MaxConfigBytes is the size above which its settings rule out a config. Zero means not known.
	MaxConfigBytes int64
	// Database is true if it takes single entities, and no whole config.
	Database bool
}

// Listener is a port that Kong takes traffic on.
type Listener struct {
	Port             int
	Stream, TLS, UDP bool
}

// RoutesLeadPlugins reports whether the Kong serves the routes of a config that it loads before it has that config's plugins.
// The traditional router is built aside, and takes over together with them.
func (p Profile) RoutesLeadPlugins() bool { return p.Flavor != Traditional }

// Equal reports whether two Kongs can share a config.
func (p Profile) Equal(other Profile) bool {
	return p.Flavor == other.Flavor && p.Version == other.Version && p.MaxConfigBytes == other.MaxConfigBytes &&
		p.Database == other.Database && slices.Equal(p.Plugins, other.Plugins) && slices.Equal(p.Listeners, other.Listeners)
}
