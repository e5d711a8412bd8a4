package database

import (
	"cmp"
	"net"
	"net/netip"

	"github.com/refgate/refgate/test/standin/schema"
)

// spellTarget writes a target as Kong stores it: with a port, and with every digit of an IPv6 address.
func spellTarget(target string) (spelled string, valid bool) {
	address, valid := schema.ParseAddress(target)
	if ip, err := netip.ParseAddr(address.Host); err == nil {
		address.Host = ip.StringExpanded()
	}
	return net.JoinHostPort(address.Host, cmp.Or(address.Port, "8000")), valid
}
