package conformance

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin"
)

const (
	publishNamespace = "refgate"
	// listenOffset keeps a gateway's own ports apart from those of its Service, as in a real install.
	listenOffset = 10_000
)

var listenerKinds = map[gatewayv1.ProtocolType]standin.ListenerKind{
	gatewayv1.HTTPProtocolType: standin.HTTP, gatewayv1.HTTPSProtocolType: standin.HTTPS,
	gatewayv1.TLSProtocolType: standin.TLS, gatewayv1.TCPProtocolType: standin.TCP, gatewayv1.UDPProtocolType: standin.UDP,
}

// fleets starts stand-in gateways, each behind a LoadBalancer Service with a loopback address of its own.
type fleets struct {
	t        *testing.T
	cluster  *sandbox.Cluster
	backends *sandbox.Network
	// proxyPorts leads from the address and port of an HTTP or HTTPS listener to its socket.
	proxyPorts sandbox.Network
	lastIP     netip.Addr
}

func newFleets(t *testing.T, cluster *sandbox.Cluster, backends *sandbox.Network) *fleets {
	require.NoError(t, cluster.CreateNamespace(t.Context(), publishNamespace))
	// A random subnet lets two runs share a machine.
	subnet := netip.AddrFrom4([4]byte{127, byte(1 + rand.IntN(254)), byte(rand.IntN(256)), 0})
	return &fleets{t: t, cluster: cluster, backends: backends, lastIP: subnet}
}

// flags starts the default fleet and one for each Gateway, and returns the controller's flags for them.
func (f *fleets) flags(gateways []*gatewayv1.Gateway) []string {
	admin, service := f.start("default", nil)
	flags := []string{"--kong-admin-url=" + admin, "--publish-service=" + service}
	for _, gateway := range gateways {
		admin, service := f.start(gateway.Name, gateway.Spec.Listeners)
		flags = append(flags, fmt.Sprintf("--gateway-fleet=%s/%s=%s;publish=%s", gateway.Namespace, gateway.Name, admin, service))
	}
	return flags
}

func (f *fleets) start(name string, listeners []gatewayv1.Listener) (adminURL, service string) {
	f.lastIP = f.lastIP.Next()
	published := func(port int32) string { return netip.AddrPortFrom(f.lastIP, uint16(port)).String() }

	kinds := map[int32]standin.ListenerKind{80: standin.HTTP} // Some tests add this listener later.
	for _, listener := range listeners {
		if kind, ok := listenerKinds[listener.Protocol]; ok {
			kinds[listener.Port] = kind
		}
	}
	options := standin.Options{Flavor: "expressions", Resolve: f.backends.Resolve}
	var ports []corev1.ServicePort
	for port, kind := range kinds {
		listener := standin.Listener{Kind: kind, Port: int(port) + listenOffset}
		if kind != standin.HTTP && kind != standin.HTTPS {
			listener.Addr = published(port) // The suite dials these itself.
		}
		options.Listeners = append(options.Listeners, listener)
		servicePort := corev1.ServicePort{Name: "port-" + strconv.Itoa(int(port)), Port: port, TargetPort: intstr.FromInt(listener.Port)}
		if kind == standin.UDP {
			servicePort.Protocol = corev1.ProtocolUDP
		}
		ports = append(ports, servicePort)
	}
	gateway, err := standin.Start(options)
	require.NoError(f.t, err, "the fleet of %s", name)
	f.t.Cleanup(gateway.Close)
	for port, kind := range kinds {
		f.proxyPorts.Map(published(port), gateway.Addr(kind, int(port)+listenOffset))
	}
	return gateway.AdminURL(), f.publish(name, ports)
}

func (f *fleets) publish(name string, ports []corev1.ServicePort) string {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: publishNamespace, Name: name},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, AllocateLoadBalancerNodePorts: new(false), Ports: ports},
	}
	require.NoError(f.t, f.cluster.Client.Create(f.t.Context(), svc))
	svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: f.lastIP.String()}}
	require.NoError(f.t, f.cluster.Client.Status().Update(f.t.Context(), svc))
	return publishNamespace + "/" + name
}
