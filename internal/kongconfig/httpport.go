package kongconfig

import "k8s.io/apimachinery/pkg/util/version"

// KnowsHTTPPort reports whether the expression of an HTTP route may name net.dst.port.
// Kong 3.4.2 and 3.5 load such a route, and then fail every request to any route.
func (p Profile) KnowsHTTPPort() bool {
	v, err := version.ParseGeneric(p.Version)
	return err != nil || v.AtLeast(version.MajorMinor(3, 6))
}
