package gatewayapi

import (
	"slices"

	"github.com/refgate/refgate/internal/object"
)

// RouteReasonHostnameNotOwned is our reason for a route's hostname that its namespace may not have.
const RouteReasonHostnameNotOwned = "HostnameNotOwned"

// HostsOn returns the hostnames that the route has on a listener, less those that have been refused.
func (a *Attachment) HostsOn(l *Listener) []string {
	return slices.DeleteFunc(a.hostsOn(l), func(host string) bool { return a.refusedHosts[host] })
}

// RefuseHosts takes the hostnames for which check has an error off the route. A parent that is left with
// none rejects the route. For the other parents it counts as unsupported in part, and those faults are returned.
func (a *Attachment) RefuseHosts(check func(host string) error) (partial []*Fault) {
	a.refusedHosts = map[string]bool{}
	for i := range a.parents {
		p := &a.parents[i]
		var refusal *Fault
		for _, l := range p.listeners {
			for _, host := range a.hostsOn(l) {
				err := check(host)
				if err == nil {
					continue
				}
				a.refusedHosts[host] = true
				if refusal == nil || len(refusal.Cause) < maxMessage {
					refusal = refusal.And(Faultf(RouteReasonHostnameNotOwned, "%v", err))
				}
			}
		}
		if refusal == nil {
			continue
		}
		p.listeners = slices.DeleteFunc(p.listeners, func(l *Listener) bool { return len(a.HostsOn(l)) == 0 })
		refusal.Cause += "; its rules for that are left out of " + object.IDOf(p.parent.Object).String()
		if len(p.listeners) == 0 {
			p.rejected = refusal
		} else {
			p.inPart = refusal
			partial = append(partial, refusal)
		}
	}
	return partial
}
