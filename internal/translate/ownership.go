package translate

import (
	"slices"

	"github.com/refgate/refgate/internal/model/ownership"
)

// settleOwners decides which namespace has each host. It returns nil if hosts have no owners.
func (s sources) settleOwners(in Input) *ownership.Owners {
	opts := in.Options
	if !opts.HostOwnership {
		return nil
	}
	if opts.Fleet.IsDedicated() { // The operator has given these Kongs to the Gateway.
		return ownership.Settle(s.gateways.Claims(), in.Holds, append(slices.Clip(opts.PlatformNamespaces), opts.Fleet.Gateway.Namespace))
	}
	return ownership.Settle(slices.Concat(s.ingresses.Claims(), s.streams.Claims(), s.gateways.Claims()), in.Holds, opts.PlatformNamespaces)
}
