package sandbox

import (
	"errors"
	"fmt"
	"net"
	"sync"
)

// A Network maps the addresses that EndpointSlices hold to loopback listeners.
// The API server refuses loopback endpoints, so backends get addresses from
// 192.0.2.0/24, which is reserved for documentation and never dialled. The zero
// value is ready for use.
type Network struct {
	mu     sync.Mutex
	last   int
	routes map[string]string
}

// NewIP returns an address that this network has not given out before.
func (n *Network) NewIP() (string, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.last == 254 {
		return "", errors.New("192.0.2.0/24 is used up")
	}
	n.last++
	return fmt.Sprintf("192.0.2.%d", n.last), nil
}

// Map leads address to the loopback listener at target. The address is
// host:port, or a bare host for all its ports.
func (n *Network) Map(address, target string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.routes == nil {
		n.routes = map[string]string{}
	}
	n.routes[address] = target
}

// Resolve returns the listener that address leads to, whatever the protocol. It
// suits the stand-in gateway's option of the same name.
func (n *Network) Resolve(_, address string) (string, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if target, ok := n.routes[address]; ok {
		return target, true
	}
	host, _, _ := net.SplitHostPort(address)
	target, ok := n.routes[host]
	return target, ok
}
