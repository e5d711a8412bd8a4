package cluster

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

var (
	charts   = flag.String("charts", "", "Paths of Kong's charts kong and ingress, separated by spaces.")
	kicImage = flag.String("kic-image", "", "An image of KIC 3.5, as repository:tag.")
)

// chartLayout is how one of Kong's charts arranges a release named edge.
type chartLayout struct {
	// controllerValues is the path of the controller's values.
	controllerValues string
	proxyService     string
	kongPods         string
	// hasElection is false where the controller is Kong's sidecar.
	hasElection bool
	// warnings are the reasons of the Events that the chart itself causes, with the values in testdata.
	warnings []string
}

var layouts = map[string]chartLayout{
	"kong":    {"ingressController", "edge-kong-proxy", "app.kubernetes.io/name=kong", false, []string{"FailedPreStopHook"}},
	"ingress": {"controller.ingressController", "edge-gateway-proxy", "app.kubernetes.io/name=gateway", true, nil},
}

func TestHelmSwapAndRollback(t *testing.T) {
	if *charts == "" && *kicImage == "" {
		t.Skip("needs CHARTS and KIC_IMAGE")
	}
	require.NotEmpty(t, *charts, "KIC_IMAGE needs CHARTS")
	require.Contains(t, *kicImage, ":", "CHARTS needs KIC_IMAGE, as repository:tag")
	c := connect(t)
	for chart := range strings.FieldsSeq(*charts) {
		var about struct{ Name, Version string }
		require.NoError(t, yaml.Unmarshal([]byte(c.helm("show", "chart", chart)), &about))
		require.Contains(t, layouts, about.Name, chart)
		t.Run(about.Name+"-"+about.Version, func(t *testing.T) { c.in(t).swapAndRollBack(chart, about.Name) })
	}
}

func (c *cluster) swapAndRollBack(chart, name string) {
	layout := layouts[name]
	withImage := func(repository, tag string) string {
		return fmt.Sprintf("--set-string=%[1]s.image.repository=%[2]s,%[1]s.image.tag=%[3]s", layout.controllerValues, repository, tag)
	}
	ownValues := "--values=testdata/" + name + "-values.yaml"
	colon := strings.LastIndex(*kicImage, ":")

	c.installGatewayAPI()
	logs := c.followLogs()
	c.t.Cleanup(func() { c.uninstallRelease(chart) })
	c.helm("install", "edge", chart, "--create-namespace", ownValues, withImage((*kicImage)[:colon], (*kicImage)[colon+1:]))
	c.waitForRollouts(systemNamespace)
	c.createAppNamespace()
	shop := c.deployApp(layout.proxyService)
	c.kubectl("apply", "-n", appNamespace, "-f", "testdata/gateway.yaml")
	shop.requireServed()
	shop.requireRouteFollowsAnEdit("first.example.com")

	shop.step("swap", func(a *app) {
		a.underLoad(func() {
			ourValues := "--values=" + sandbox.Path("config", "helm", name+"-values.yaml")
			a.helm("upgrade", "edge", chart, ownValues, ourValues, withImage(imageRepository, imageTag))
			a.waitForRollouts(systemNamespace)
			a.rotateKey()
		})
		a.requireServed()
		a.requireRouteFollowsAnEdit("swapped.example.com")
		if layout.hasElection {
			assert.NotEmpty(a.t, logs.matching(refgate, "Pod has ended"), "Refgate waited for KIC's Lease to expire")
			a.t.Log("KIC stopped:", logs.matching(kic, "Stopping and waiting for leader election"))
			a.t.Log("Refgate took over:", logs.matching(refgate, "now the leader"))
		}
	})
	shop.step("a terminating Kong hears of a revoked key", func(a *app) {
		a.requireRevocationReachesTerminatingKong(layout.kongPods)
	})
	shop.step("nothing is logged or reported as wrong", func(a *app) {
		a.requireHealthy(logs, layout.warnings...)
		for _, pod := range a.pods(a.t, systemNamespace, layout.kongPods) {
			assert.NotContains(a.t, a.kubectl("logs", "-n", systemNamespace, pod.Name, "-c", "proxy"), "GET /status")
		}
	})
	shop.step("rollback", func(a *app) {
		a.underLoad(func() {
			a.helm("rollback", "edge", "1")
			a.waitForRollouts(systemNamespace)
			a.rotateKey()
		})
		a.requireServed()
		a.requireRouteFollowsAnEdit("back.example.com")
		require.NotEmpty(a.t, logs.matching(kic, ""))
		assert.Empty(a.t, logs.matching(kic, "(?i)panic"))
	})
}

func (c *cluster) helm(args ...string) string {
	c.t.Helper()
	out, err := run(c.tool("helm"), "", append([]string{"--kube-context", *contextName, "--namespace", systemNamespace}, args...)...)
	require.NoError(c.t, err)
	return out
}

func (c *cluster) uninstallRelease(chart string) {
	c.helm("uninstall", "edge", "--ignore-not-found")
	_, err := c.tryKubectl(c.helm("show", "crds", chart), "delete", "--ignore-not-found", "-f", "-")
	require.NoError(c.t, err)
	c.kubectl("delete", "namespace", systemNamespace, "--ignore-not-found")
}

func (c *cluster) installGatewayAPI() {
	crds, err := sandbox.GatewayAPICRDs("standard")
	require.NoError(c.t, err)
	c.t.Cleanup(func() { c.kubectl("delete", "--ignore-not-found", "-f", crds) })
	c.kubectl("apply", "--server-side", "-f", crds)
	c.kubectl("wait", "--for=condition=Established", "crds", "--all")
}

// requireRouteFollowsAnEdit gives the HTTPRoute another host, and waits for both its traffic and its status.
func (a *app) requireRouteFollowsAnEdit(host string) {
	a.t.Helper()
	a.kubectl("patch", "httproute", "shop", "-n", appNamespace, "--type=merge", "-p", fmt.Sprintf(`{"spec": {"hostnames": [%q]}}`, host))
	request := a.withKey("")
	request.Host = host
	a.waitForStatus(request, http.StatusOK)
	a.eventually(func(t *assert.CollectT) {
		text, err := a.tryKubectl("", "get", "httproute", "shop", "-n", appNamespace, "-o", "json")
		require.NoError(t, err)
		var route gatewayv1.HTTPRoute
		require.NoError(t, json.Unmarshal([]byte(text), &route))
		require.Len(t, route.Status.Parents, 1)
		accepted := meta.FindStatusCondition(route.Status.Parents[0].Conditions, "Accepted")
		require.NotNil(t, accepted)
		assert.Equal(t, metav1.ConditionTrue, accepted.Status)
		assert.Equal(t, route.Generation, accepted.ObservedGeneration)
	})
}
