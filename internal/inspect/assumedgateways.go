package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// classOfAssumedGateways has a name that no real class can have.
var classOfAssumedGateways = object.ID{Kind: object.GatewayClass, Name: "(assumed)"}

// AssumeGateways takes some Gateways to exist and to be ours. One that the input lacks is made up, with the listeners that its
// routes ask for. For one that the input has, only a missing GatewayClass is.
func (s *Input) AssumeGateways(ids []object.ID) {
	if s.live != nil {
		s.live.AssumeGateways(ids)
	}
	present := byID(s.Objects)
	s.madeUp = map[object.ID]bool{}
	add := func(obj object.Object) {
		id := object.IDOf(obj)
		if present[id] == nil {
			present[id], s.madeUp[id] = obj, true
			s.Objects = append(s.Objects, obj)
		}
	}
	controllerName := gatewayv1.GatewayController(cmp.Or(s.Options.Gateways.ControllerName, gatewayapi.DefaultControllerName))
	for _, id := range ids {
		gateway, found := present[id].(*gatewayv1.Gateway)
		if !found {
			gateway = assumedGateway(id, s.Objects)
			add(gateway)
		}
		add(&gatewayv1.GatewayClass{
			ObjectMeta: metav1.ObjectMeta{Name: string(gateway.Spec.GatewayClassName)},
			Spec:       gatewayv1.GatewayClassSpec{ControllerName: controllerName},
		})
		// A cluster that was read for one namespace alone is translated for that one, which would leave the Gateway out.
		if !s.Options.WatchesNamespace(id.Namespace) {
			s.Options.Namespaces = append(slices.Clone(s.Options.Namespaces), id.Namespace)
		}
	}
}

// assumedGateway returns a Gateway that admits each of the objects that name it, from any namespace and for any hostname.
func assumedGateway(id object.ID, objects []object.Object) *gatewayv1.Gateway {
	var wishes []listenerWish
	for _, obj := range objects {
		spec, _ := gatewayapi.Common(obj)
		if spec == nil {
			continue
		}
		for _, ref := range spec.ParentRefs {
			if parent, _ := gatewayapi.ParentID(obj.GetNamespace(), ref); parent == id {
				wishes = append(wishes, wishesOf(object.IDOf(obj).Kind, ptr.Deref(ref.SectionName, ""), ptr.Deref(ref.Port, 0))...)
			}
		}
	}
	// The most specific go first, since their listeners may do for the others as well.
	slices.SortStableFunc(wishes, func(a, b listenerWish) int {
		return cmp.Or(cmp.Compare(b.name, a.name), cmp.Compare(b.port, a.port))
	})
	gateway := &gatewayv1.Gateway{
		ObjectMeta: metav1.ObjectMeta{Namespace: id.Namespace, Name: id.Name},
		Spec: gatewayv1.GatewaySpec{
			GatewayClassName: gatewayv1.ObjectName(classOfAssumedGateways.Name),
			AllowedListeners: &gatewayv1.AllowedListeners{
				Namespaces: &gatewayv1.ListenerNamespaces{From: new(gatewayv1.NamespacesFromAll)},
			},
		},
	}
	for _, wish := range wishes {
		if !slices.ContainsFunc(gateway.Spec.Listeners, wish.isMetBy) {
			gateway.Spec.Listeners = append(gateway.Spec.Listeners, wish.listener(wishes, len(gateway.Spec.Listeners)))
		}
	}
	return gateway
}

// listenerWish is what a parentRef says about its listener. The name and the port are zero if it does not give them.
type listenerWish struct {
	protocol gatewayv1.ProtocolType
	name     gatewayv1.SectionName
	port     gatewayv1.PortNumber
}

func wishesOf(route object.Kind, name gatewayv1.SectionName, port gatewayv1.PortNumber) []listenerWish {
	wish := listenerWish{protocol: gatewayv1.HTTPSProtocolType, name: name, port: port}
	switch {
	case route == object.TLSRoute:
		wish.protocol = gatewayv1.TLSProtocolType
	case route == object.TCPRoute:
		wish.protocol = gatewayv1.TCPProtocolType
	case route == object.UDPRoute:
		wish.protocol = gatewayv1.UDPProtocolType
	case name == "" && port == 0:
		return []listenerWish{{protocol: gatewayv1.HTTPProtocolType}, wish}
	case soundsPlain(name, port):
		wish.protocol = gatewayv1.HTTPProtocolType
	}
	return []listenerWish{wish}
}

// soundsPlain guesses whether a listener is for HTTP, not HTTPS. A redirect and the route that it leads to must not share a protocol.
func soundsPlain(name gatewayv1.SectionName, port gatewayv1.PortNumber) bool {
	if port != 0 {
		return port == 80 || port == 8000 || port == 8080
	}
	words := strings.FieldsFunc(string(name), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.Contains(words, "http") || name == "web"
}

func (w listenerWish) isMetBy(l gatewayv1.Listener) bool {
	if w.name != "" {
		return w.name == l.Name
	}
	return w.protocol == l.Protocol && (w.port == 0 || w.port == l.Port)
}

// listener returns the Gateway's listener at a position. It names no certificate, so it claims no host and needs no Secret.
func (w listenerWish) listener(all []listenerWish, position int) gatewayv1.Listener {
	l := gatewayv1.Listener{
		Name:          cmp.Or(w.name, gatewayv1.SectionName(fmt.Sprint("assumed-", position))),
		Protocol:      w.protocol,
		Port:          cmp.Or(w.port, w.guessPort(all, position)),
		AllowedRoutes: &gatewayv1.AllowedRoutes{Namespaces: &gatewayv1.RouteNamespaces{From: new(gatewayv1.NamespacesFromAll)}},
	}
	if w.protocol == gatewayv1.TLSProtocolType {
		l.TLS = &gatewayv1.ListenerTLSConfig{Mode: new(gatewayv1.TLSModePassthrough)}
	}
	return l
}

// guessPort gives all listeners for HTTP one port, and those for HTTPS another, since a second port would bring advice of its own.
// A listener for streams gets a port to itself, so that its routes compete with no others.
func (w listenerWish) guessPort(all []listenerWish, position int) gatewayv1.PortNumber {
	usual, forRequests := map[gatewayv1.ProtocolType]gatewayv1.PortNumber{
		gatewayv1.HTTPProtocolType: 80, gatewayv1.HTTPSProtocolType: 443,
	}[w.protocol]
	if !forRequests {
		const firstMadeUpPort = 61000
		return gatewayv1.PortNumber(firstMadeUpPort + position)
	}
	for _, other := range all {
		if other.protocol == w.protocol && other.port != 0 {
			return other.port
		}
	}
	return usual
}
