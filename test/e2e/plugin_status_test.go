package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/gateway"
)

func TestTwoInstallsShareThePluginsStatus(t *testing.T) {
	a := newEnv(t)
	b := a.replica()
	b.kong = b.newKong(gateway.Options{})
	b.kong.InterceptAdmin(refusing(poison, tagged))
	writesOfA, writesOfB := a.countRequests("plugins/shared/status"), b.countRequests("plugins/shared/status")

	shared, global := plugin("shared", "correlation-id", "config: {header_name: "+poison+"}"), clusterPlugin("global", "cors", true)
	ofA, ofB := ingress{name: "a", plugins: "shared"}.yaml(), ingress{name: "b", class: "$NS-b", plugins: "shared"}.yaml()
	a.apply(shared, global, ofA, ofB)
	a.start()
	a.eventually(a.programmed(shared, metav1.ConditionTrue), a.programmed(global, metav1.ConditionTrue))
	b.start("--ingress-class=" + b.ns + "-b")
	a.eventually(a.programmed(shared, metav1.ConditionFalse, "^refgate-$NS-b-[0-9a-f]+: .*refused"))

	// After a restart, Kong's refusal has to be found again. Until then the plugin must not look repaired.
	b.eventually(b.warned("KongPlugin/shared"))
	b.restart()
	b.apply(ingress{name: "after", class: "$NS-b"}.yaml())
	b.eventually(b.published("after", publishedIP))
	a.eventually(a.published(a.flush(), publishedIP))
	a.now(a.cleared("KongPlugin/shared", 0))
	require.Equal(t, []int64{1, 1}, []int64{writesOfA(), writesOfB()})

	a.delete(ofB)
	a.eventually(a.programmed(shared, metav1.ConditionTrue), a.cleared("KongPlugin/shared", 1, "class $NS-b:"))
	a.delete(ofA)
	a.eventually(a.programmed(shared, metav1.ConditionUnknown, "^No route"), a.programmed(global, metav1.ConditionTrue))
}

// The role here also has no Leases.
func TestInstallThatMayNotWritePluginStatusSaysSoOnceAndStillClearsWarnings(t *testing.T) {
	e := newEnv(t)
	e.apply(plugin("one", "cors"), plugin("two", "key-auth"), ingress{name: "app", plugins: "one, two, three"}.yaml())
	e.flags = []string{"--publish-status-address=" + publishedIP}
	attempts := e.countRequests("kongplugins/three/status")
	e.launchLacking("kongplugins/status")
	e.eventually(e.logged("Not allowed to write the status of plugins"), e.logged("level=INFO", "Cannot read which Warnings are open"),
		e.warned("Ingress/app", "three"))

	e.apply(plugin("three", "correlation-id"))
	e.eventually(e.cleared("Ingress/app", 1, "three"), e.answers(request{host: "app"}, 401))
	e.eventually(e.published(e.flush(), publishedIP))
	require.Zero(t, attempts())
	require.Equal(t, 1, strings.Count(e.controller.Log(), "Not allowed to write the status"))
	require.NotContains(t, e.controller.Log(), "retrying")
}
