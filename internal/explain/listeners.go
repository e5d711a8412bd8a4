package explain

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// GatewayListener is a listener, and what translation has made of it.
type GatewayListener struct {
	*gatewayapi.Listener
	// NotServed says why it is not served. It is empty if it is.
	NotServed string
}

// listenersFor returns the listener of each Gateway that a request belongs to: the one with the narrowest hostname on its port.
func (in Input) listenersFor(r Request) (listeners []Listener) {
	for _, l := range in.listenersWithHost(r, r.host) {
		parent := Object(object.IDOf(l.Parent.Object))
		listeners = append(listeners, Listener{Object: parent, Name: string(l.Spec.Name), NotServed: l.NotServed})
	}
	return listeners
}

func (in Input) listenersWithHost(r Request, host string) (listeners []GatewayListener) {
	protocol := gatewayv1.HTTPProtocolType
	if r.secure {
		protocol = gatewayv1.HTTPSProtocolType
	}
	covers := func(hostname string) bool { return model.Covers(hostname, host) }
	for _, l := range in.Listeners {
		if l.Spec.Protocol == protocol && int(l.Spec.Port) == r.port && covers(l.Host) && !slices.ContainsFunc(l.Narrower(), covers) {
			listeners = append(listeners, l)
		}
	}
	return listeners
}
