package kongconfig

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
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
}

// Listener is a port that Kong takes traffic on.
type Listener struct {
	Port             int
	Stream, TLS, UDP bool
}

// HasPlugin reports whether the Kong has that plugin, or may have.
func (p Profile) HasPlugin(name string) bool {
	_, found := slices.BinarySearch(p.Plugins, name)
	return found || p.Plugins == nil
}

// Equal reports whether two Kongs can share a config.
func (p Profile) Equal(other Profile) bool {
	return p.Flavor == other.Flavor && p.Version == other.Version &&
		slices.Equal(p.Plugins, other.Plugins) && slices.Equal(p.Listeners, other.Listeners)
}

// CanNegate reports whether the Kong's expressions have the operator "!", which came in 3.6, or may have.
func (p Profile) CanNegate() bool {
	v, err := version.ParseGeneric(p.Version)
	return err != nil || v.AtLeast(version.MajorMinor(3, 6))
}
