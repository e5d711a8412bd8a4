package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKongScalesFromOneToThreeToOne(t *testing.T) {
	e := newEnv(t)
	e.launchDiscovering("--proxy-timeout-seconds=600")
	e.eventually(e.logged("Found no Kong", "kong-admin-svc-port-names"))
	first, second, stuck := e.newDiscoverablePod(), e.newDiscoverablePod(), e.newDiscoverablePod()
	e.kong = first.Gateway
	e.scaleKong(first)
	app := e.flush()

	loads := first.Loads()
	waiting, release := e.holdPushes(stuck.Gateway)
	e.scaleKong(first, stuck, second)
	e.eventually(atLeast("the number of stuck pushes", 1, waiting), e.answers(request{host: app, via: second.Gateway}, 200))
	release()
	e.eventually(e.answers(request{host: app, via: stuck.Gateway}, 200), e.metric("ingress_controller_configuration_push_count", 1, "dataplane="+stuck.url()))
	require.Equal(t, loads, first.Loads(), "new pods must not disturb the old one")

	stuck.Stop()
	e.eventually(e.metric("refgate_kongs", 2, "state=current"), e.metric("refgate_kongs", 1, "state=behind"))
	require.NoError(t, stuck.Restart())
	e.eventually(e.metric("refgate_kongs", 3, "state=current"))

	second.terminating = true
	e.scaleKong(first, second)
	e.eventually(e.metric("refgate_kongs", 1), func() error {
		for _, gone := range []*kongPod{second, stuck} {
			if _, err := e.scrape("ingress_controller_configuration_push_count", "dataplane="+gone.url()); err == nil {
				return fmt.Errorf("%s still has metrics", gone.url())
			}
		}
		return nil
	})
	latest := e.flush()
	e.now(e.answers(request{host: latest, via: second.Gateway}, 404), e.answers(request{host: latest, via: stuck.Gateway}, 404))
}

func TestTerminatingKongGetsConfigWhileItServes(t *testing.T) {
	e := newEnv(t)
	staying, leaving := e.newDiscoverablePod(), e.newDiscoverablePod()
	e.kong = staying.Gateway
	leaving.terminating, leaving.serving = true, true
	e.scaleKong(staying, leaving)
	e.apply(plugin("auth", "key-auth"), consumer("alice", "key"), apiKey("key", "one"), ingress{name: "app", plugins: "auth"}.yaml())
	e.launchDiscovering()
	withOldKey := request{host: "app", key: "one", via: leaving.Gateway}
	e.eventually(e.answers(withOldKey, 200))

	e.apply(apiKey("key", "two"))
	e.eventually(e.answers(withOldKey, 401))

	leaving.Stop()
	e.eventually(e.logged("level=INFO", "Kong has stopped", leaving.url()))
	require.NotContains(t, e.controller.Log(), "level=ERROR")
}

func TestStartingKongIsNoError(t *testing.T) {
	e := newEnv(t)
	pod := e.newDiscoverablePod()
	e.kong = pod.Gateway
	pod.Stop()
	e.scaleKong(pod)
	e.launchDiscovering()
	e.eventually(e.logged("level=INFO", "Waiting for Kong to start", pod.url()))
	require.NoError(t, pod.Restart())
	e.flush()
	require.NotContains(t, e.controller.Log(), "level=ERROR")

	pod.Stop()
	e.eventually(e.logged("level=ERROR", "cannot reach Kong's Admin API", pod.url()))
}

func TestPodWithAnotherCertificateGetsNoConfig(t *testing.T) {
	e := newEnv(t)
	stranger := e.newKongPod("other.refgate.svc")
	e.scaleKong(stranger)
	e.launchDiscovering()
	e.eventually(e.logged("level=ERROR", "check its address and TLS settings", "certificate is valid for other.refgate.svc", stranger.url()))
	require.Zero(t, stranger.Posts())
}

func TestGatewayFleetIsDiscovered(t *testing.T) {
	e := newEnv(t)
	shared, own := e.newDiscoverablePod(), e.newKongPod("*."+e.ns+"-own.refgate.svc")
	e.kong = shared.Gateway
	e.scaleKong(shared)
	e.apply(adminEndpoints("refgate", e.ns+"-own", "admin-tls", own), `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: $NS}
spec: {controllerName: example.com/$NS}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: own}
spec: {gatewayClassName: $NS, listeners: [{name: http, protocol: HTTP, port: 8000}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: app}
spec: {parentRefs: [{name: own}], hostnames: [app.example.com], rules: [{backendRefs: [{name: echo, port: 80}]}]}`)
	e.launchDiscovering("--gateway-api-controller-name=example.com/"+e.ns, e.expand("--gateway-fleet=$NS/own=service:refgate/$NS-own"))
	e.eventually(e.answers(request{host: "app", via: own.Gateway}, 200))
	name := e.flush()
	e.now(e.answers(request{host: "app"}, 404), e.answers(request{host: name, via: own.Gateway}, 404))
}
