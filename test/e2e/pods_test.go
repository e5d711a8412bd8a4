package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

// A kongPod is a gateway whose Admin API is at a Pod's address, on port 8444.
type kongPod struct {
	*gateway.Gateway
	ip                   string
	terminating, serving bool
}

// newKongPod starts a gateway with a certificate from the env's CA for the given name.
func (e *env) newKongPod(certificateName string) *kongPod {
	e.t.Helper()
	kong := e.newKong(gateway.Options{AdminTLS: &tls.Config{Certificates: []tls.Certificate{e.ca.Issue(certificateName).TLS()}}})
	ip, err := e.network.NewIP()
	require.NoError(e.t, err)
	e.network.Map("tcp", ip+":8444", strings.TrimPrefix(kong.AdminURL(), "https://"))
	return &kongPod{Gateway: kong, ip: ip}
}

func (p *kongPod) url() string { return "https://" + p.ip + ":8444" }

// adminEndpoints returns the EndpointSlice of an admin Service. No pod is ready, as before its first config.
func adminEndpoints(namespace, service, portName string, pods ...*kongPod) string {
	var endpoints []string
	for _, pod := range pods {
		endpoints = append(endpoints, fmt.Sprintf(
			"{addresses: [%s], conditions: {ready: false, terminating: %t, serving: %t}}", pod.ip, pod.terminating, pod.serving))
	}
	return fmt.Sprintf(`
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: %s, name: %s, labels: {kubernetes.io/service-name: %[2]s}}
addressType: IPv4
ports: [{name: status, port: 8100}, {name: %s, port: 8444}]
endpoints: [%s]
`, namespace, service, portName, strings.Join(endpoints, ", "))
}

// podNetwork returns the variable that sends a controller's requests for Pod addresses to a
// proxy. That leads those of the env's network to their loopback listeners, and refuses all others.
func (e *env) podNetwork() string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target, mapped := e.network.Resolve("tcp", r.Host)
		if r.Method != http.MethodConnect || !mapped {
			http.Error(w, "no such pod", http.StatusForbidden)
			return
		}
		pod, err := net.Dial("tcp", target)
		if err != nil {
			http.Error(w, "the pod is down", http.StatusBadGateway)
			return
		}
		defer pod.Close()
		caller, buffered, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer caller.Close()
		_, _ = io.WriteString(caller, "HTTP/1.1 200 OK\r\n\r\n")
		go func() {
			_, _ = io.Copy(pod, buffered)
			_ = pod.Close()
		}()
		_, _ = io.Copy(caller, pod)
	}))
	e.t.Cleanup(proxy.Close)
	return "HTTPS_PROXY=" + proxy.URL
}
