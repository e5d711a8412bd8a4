package dbsync

import "slices"

// hostSet is the hosts of some routes, and the namespaces of those. An empty list of hosts stands for any host.
type hostSet map[hostIn]bool

type hostIn struct{ host, namespace string }

// None of these is the name of a namespace or a host.
const (
	anyNamespace = "*"
	// anyHost is in the set for a route that takes any host, and someHost for every route.
	anyHost, someHost = "*", "?"
)

func (s hostSet) add(hosts []string, namespace string) {
	if len(hosts) == 0 {
		hosts = []string{anyHost}
	}
	for _, host := range append([]string{someHost}, hosts...) {
		s[hostIn{host, namespace}], s[hostIn{host, anyNamespace}] = true, true
	}
}

// overlaps reports whether a route of the namespace may take the same requests as one with those hosts.
func (s hostSet) overlaps(hosts []string, namespace string) bool {
	if len(hosts) == 0 {
		return s[hostIn{someHost, namespace}]
	}
	return s[hostIn{anyHost, namespace}] || slices.ContainsFunc(hosts, func(host string) bool { return s[hostIn{host, namespace}] })
}

func joinHosts(a, b []string) []string {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	return slices.Concat(a, b)
}
