package cluster

import (
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

const refgatePods, kongPods = "app.kubernetes.io/name=refgate", "app.kubernetes.io/name=kong"

// install applies config/default with our image and more of a kustomization, as docs/install.md has a user do.
func (c *cluster) install(more string) {
	kustomization := fmt.Sprintf(`
resources: [../config/default]
images: [{name: ghcr.io/refgate/refgate, newName: %s, newTag: %s}]
%s`, imageRepository, imageTag, more)
	overlay, err := sandbox.WriteOverlay(c.t.TempDir(), kustomization, sandbox.NewCA("test").Issue("refgate-webhook.refgate.svc"))
	require.NoError(c.t, err)
	c.t.Cleanup(func() { c.kubectl("delete", "-k", overlay, "--ignore-not-found") })
	c.kubectl("apply", "-k", overlay)
}

// The steps share an install, and each builds on the one before.
func TestDefaultInstall(t *testing.T) {
	c := connect(t)
	logs := c.followLogs()
	c.install("")
	c.waitForRollouts(systemNamespace)
	c.createAppNamespace()
	shop := c.deployApp("kong-proxy")
	shop.requireServed()

	shop.step("garbage Secrets cost no memory", func(a *app) { a.requireGarbageIsFree() })
	shop.step("Refgate restarts", func(a *app) {
		a.underLoad(func() {
			a.restart(systemNamespace, "refgate")
			a.rotateKey()
		})
	})
	shop.step("Kong restarts", func(a *app) {
		a.underLoad(func() { a.restart(systemNamespace, "kong") })
	})
	shop.step("Refgate, Kong and the application restart at once", func(a *app) {
		a.underLoad(func() {
			a.kubectl("rollout", "restart", "deployments", "-n", systemNamespace)
			// Again and again, so that backends go while a Kong is terminating, and while the Lease changes hands.
			for range 3 {
				a.restart(appNamespace, "shop")
			}
			a.waitForRollouts(systemNamespace)
		})
	})
	shop.step("a terminating Kong hears of a revoked key", func(a *app) {
		a.requireRevocationReachesTerminatingKong(kongPods)
	})
	shop.step("nothing is logged or reported as wrong", func(a *app) { a.requireHealthy(logs) })
}

// step runs a subtest, and ends the test if that fails.
func (a *app) step(name string, test func(a *app)) {
	passed := a.t.Run(name, func(t *testing.T) {
		own := *a
		own.cluster = a.in(t)
		test(&own)
	})
	if !passed {
		a.t.FailNow()
	}
}

// requireRevocationReachesTerminatingKong deletes one of Kong's Pods, and revokes a key while that Pod still serves.
func (a *app) requireRevocationReachesTerminatingKong(selector string) {
	pod := a.pods(a.t, systemNamespace, selector)[0]
	direct := a.withKey(a.rotateKey())
	direct.URL = "http://" + net.JoinHostPort(pod.Status.PodIP, "8000")
	a.waitForStatus(direct, http.StatusOK)

	a.kubectl("delete", "pod", "-n", systemNamespace, pod.Name, "--wait=false")
	a.eventually(func(t *assert.CollectT) {
		terminating, err := a.tryKubectl("", "get", "endpointslices", "-n", systemNamespace,
			"-o", "jsonpath={.items[*].endpoints[?(@.conditions.terminating==true)].addresses}")
		require.NoError(t, err)
		assert.Contains(t, terminating, `"`+pod.Status.PodIP+`"`)
	})
	a.apply(aliceKey("revoked"))
	var status int
	a.eventually(func(t *assert.CollectT) {
		status = a.send(t, direct).Status
		assert.NotEqual(t, http.StatusOK, status)
	})
	assert.Equal(a.t, http.StatusUnauthorized, status, "the key worked until the Pod stopped")
	a.waitForRollouts(systemNamespace)
}
