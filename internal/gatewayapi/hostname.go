package gatewayapi

import "strings"

// Covers reports whether every name that inner matches is matched by outer. Either
// may start with "*.", which stands for one label or more, or be empty, for any name.
func Covers(outer, inner string) bool {
	suffix, wild := strings.CutPrefix(outer, "*")
	return outer == "" || outer == inner || wild && strings.HasSuffix(inner, suffix)
}

// Covering returns every hostname that covers host, narrowest first.
func Covering(host string) []string {
	hosts := []string{host}
	for rest := strings.TrimPrefix(host, "*."); rest != ""; {
		if _, rest, _ = strings.Cut(rest, "."); rest == "" {
			return append(hosts, "")
		}
		hosts = append(hosts, "*."+rest)
	}
	return hosts
}

// intersect returns what a route's hostnames have in common with a listener's.
func intersect(listener string, route []string) (hosts []string) {
	if len(route) == 0 {
		return []string{listener}
	}
	for _, host := range route {
		if Covers(listener, host) {
			hosts = append(hosts, host)
		} else if Covers(host, listener) {
			hosts = append(hosts, listener)
		}
	}
	return hosts
}
