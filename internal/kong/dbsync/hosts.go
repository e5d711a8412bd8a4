package dbsync

import (
	"slices"
	"time"

	"github.com/refgate/refgate/internal/deadline"
)

// Two routes may take the same requests only if their hosts overlap. An empty list of hosts stands for any host.

// None of these is the name of a namespace or a host.
const (
	anyNamespace = "*"
	// anyHost is the key for a route that takes any host, and someHost one that every route has.
	anyHost, someHost = "*", "?"
)

// keysOf returns the keys under which a route with some hosts is entered in a table.
func keysOf(hosts []string) []string {
	if len(hosts) == 0 {
		return []string{someHost, anyHost}
	}
	return append(slices.Compact(slices.Sorted(slices.Values(hosts))), someHost)
}

// keysOverlapping returns the keys that find all the routes which overlap with some hosts.
func keysOverlapping(hosts []string) []string {
	if len(hosts) == 0 {
		return []string{someHost}
	}
	return append([]string{anyHost}, hosts...)
}

func joinHosts(a, b []string) []string {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	return slices.Concat(a, b)
}

// hostSet has the time of the oldest of some routes, by host and namespace.
type hostSet map[hostIn]time.Time

type hostIn struct{ host, namespace string }

func (s hostSet) add(hosts []string, namespace string, since time.Time) {
	for _, host := range keysOf(hosts) {
		for _, key := range []hostIn{{host, namespace}, {host, anyNamespace}} {
			s[key] = deadline.Earlier(s[key], since)
		}
	}
}

// oldest returns the time of the oldest route of a namespace that overlaps with some hosts, or zero.
func (s hostSet) oldest(hosts []string, namespace string) (oldest time.Time) {
	for _, host := range keysOverlapping(hosts) {
		oldest = deadline.Earlier(oldest, s[hostIn{host, namespace}])
	}
	return oldest
}

func (s hostSet) overlaps(hosts []string) bool { return !s.oldest(hosts, anyNamespace).IsZero() }

// hostCounts counts routes by their hosts.
type hostCounts map[string]int

func (c hostCounts) add(hosts []string) {
	for _, host := range keysOf(hosts) {
		c[host]++
	}
}

// most returns the greatest number of routes that may take the requests for one of some hosts.
func (c hostCounts) most(hosts []string) (most int) {
	if len(hosts) == 0 {
		return c[someHost]
	}
	for _, host := range hosts {
		most = max(most, c[host]+c[anyHost])
	}
	return most
}
