package status

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

func unusedIn(plugin object.Object) fleet.Report { return reportOf(nil, plugin) }

func workingIn(plugin object.Object) fleet.Report {
	report := reportOf(findingsOn(plugin, model.Advice, "this is no failure"), plugin)
	report.Result.PluginsInConfig = map[object.ID]bool{object.IDOf(plugin): true}
	return report
}

func failingIn(plugin object.Object, message string) fleet.Report {
	return reportOf(findingsOn(plugin, model.Broken, message), plugin)
}

// installOf returns the view of an install. The first report is that of its default fleet.
func installOf(class string, main fleet.Report, others ...fleet.Report) *view {
	reports := map[string]fleet.Report{fleet.DefaultFleet: main}
	for i, report := range others {
		reports[fmt.Sprint("shop/gateway-", i)] = report
	}
	v := fixedView(Options{Install: Install{IngressClass: class}}, reports)
	v.pluginWrites = &pluginWrites{}
	return v
}

// settle lets each install write once, requires that none wants to write again, and returns the Programmed condition.
func settle(t *testing.T, plugin *kongv1.KongPlugin, installs ...*view) metav1.Condition {
	t.Helper()
	for _, v := range installs {
		if updated, ok := pluginStatus(v, plugin).(*kongv1.KongPlugin); ok {
			plugin.Status = updated.Status
		}
	}
	for _, v := range installs {
		require.Nil(t, pluginStatus(v, plugin), "%s writes again", v.installName)
	}
	programmed := meta.FindStatusCondition(plugin.Status.Conditions, conditionProgrammed)
	require.NotNil(t, programmed)
	require.Equal(t, plugin.Generation, programmed.ObservedGeneration)
	return *programmed
}

func TestTwoInstallsAgreeOnAPluginWhateverEachMakesOfIt(t *testing.T) {
	plugin := newPlugin("auth")
	reports := []fleet.Report{unusedIn(auth), workingIn(auth), failingIn(auth, "not enabled")}
	statuses := []metav1.ConditionStatus{metav1.ConditionUnknown, metav1.ConditionTrue, metav1.ConditionFalse}
	// Each pair starts from the status that the one before it left.
	for _, pair := range [][2]int{{0, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {0, 2}, {0, 1}, {0, 0}} {
		a, b := installOf("a", reports[pair[0]]), installOf("b", reports[pair[1]])
		programmed := settle(t, plugin, a, b)
		assert.Equal(t, statuses[max(pair[0], pair[1])], programmed.Status, pair)
		if pair[1] == 2 {
			assert.Contains(t, programmed.Message, b.installName+": not enabled")
		}
	}
	assert.Len(t, plugin.Status.Conditions, 1, "no install has left its condition behind")
}

func TestEditRidsAPluginOfAnInstallThatIsGoneAndKeepsForeignConditions(t *testing.T) {
	plugin, foreign := newPlugin("auth"), metav1.Condition{Type: "example.com/Audited", Status: metav1.ConditionFalse}
	plugin.Status.Conditions = []metav1.Condition{foreign}
	require.Equal(t, metav1.ConditionFalse, settle(t, plugin, installOf("gone", failingIn(auth, "invalid"))).Status)

	plugin.Generation++
	assert.Equal(t, metav1.ConditionTrue, settle(t, plugin, installOf("a", workingIn(plugin.DeepCopy()))).Status)
	assert.Len(t, plugin.Status.Conditions, 3)
	assert.Contains(t, plugin.Status.Conditions, foreign)
}

func TestInstallThatDoesNotUseAPluginDoesNotVouchForAnEdit(t *testing.T) {
	plugin := newPlugin("auth")
	settle(t, plugin, installOf("a", workingIn(auth)), installOf("b", failingIn(auth, "invalid")))
	plugin.Generation++

	updated, ok := pluginStatus(installOf("b", unusedIn(plugin)), plugin).(*kongv1.KongPlugin)
	require.True(t, ok)
	programmed := meta.FindStatusCondition(updated.Status.Conditions, conditionProgrammed)
	assert.Equal(t, metav1.ConditionTrue, programmed.Status)
	assert.Equal(t, auth.Generation, programmed.ObservedGeneration)
}

func TestFailureShowsAmongMoreInstallsThanThereIsRoomFor(t *testing.T) {
	plugin := newPlugin("auth")
	var installs []*view
	for i := range 10 {
		installs = append(installs, installOf(fmt.Sprint("class-", i), workingIn(auth)))
	}
	installs = append(installs, installOf("last", failingIn(auth, "invalid")))
	assert.Equal(t, metav1.ConditionFalse, settle(t, plugin, installs...).Status)
	assert.Len(t, plugin.Status.Conditions, maxPluginConditions)
}

func TestPluginIsLeftAloneUntilAKongHasBeenHeardOnIt(t *testing.T) {
	edited := newPlugin("auth")
	edited.Generation++
	unapplied := func(report fleet.Report) fleet.Report {
		report.Applied = false
		return report
	}
	starting := installOf("a", workingIn(edited))
	starting.awaitsFleets = true
	for name, v := range map[string]*view{
		"Kong has not taken the config":    installOf("a", unapplied(workingIn(edited))),
		"Kong may still have the plugin":   installOf("a", unapplied(unusedIn(edited))),
		"the edit is not in the config":    installOf("a", workingIn(auth)),
		"the edit is not in the graph":     installOf("a", unusedIn(auth)),
		"the fleet that uses it is behind": installOf("a", unusedIn(edited), workingIn(auth)),
		"a fleet has yet to report":        starting,
		"it is of another class":           installOf("a", reportOf(nil)),
	} {
		assert.Nil(t, pluginStatus(v, edited), name)
	}
}

func TestPluginThatLeavesOurClassLosesOurCondition(t *testing.T) {
	plugin := newPlugin("auth")
	settle(t, plugin, installOf("a", workingIn(auth)))
	assert.Equal(t, "NotInUse", settle(t, plugin, installOf("a", reportOf(nil))).Reason)
}

func TestEveryFleetThatHasTheCurrentPluginCounts(t *testing.T) {
	plugin := newPlugin("auth")
	assert.Equal(t, metav1.ConditionTrue, settle(t, plugin, installOf("a", unusedIn(auth), workingIn(auth))).Status)
	assert.Equal(t, metav1.ConditionFalse, settle(t, plugin, installOf("a", workingIn(auth), failingIn(auth, "invalid"))).Status)
	plugin.Generation++
	repaired := workingIn(plugin.DeepCopy())
	assert.Equal(t, metav1.ConditionTrue, settle(t, plugin, installOf("a", repaired, failingIn(auth, "invalid"))).Status)
}

func TestSidecarsThatDisagreeTakeTurnsSlowly(t *testing.T) {
	plugin, now := newPlugin("auth"), time.Now()
	old, young := installOf("a", failingIn(auth, "retained")), installOf("a", failingIn(auth, "closed"))
	settle(t, plugin, old)
	verdict, _ := old.verdictOn(plugin)
	old.pluginWrites.noteWritten(plugin, verdict, now)
	assert.Contains(t, settle(t, plugin, young, old).Message, "closed")

	repaired := installOf("a", workingIn(auth))
	repaired.pluginWrites = old.pluginWrites
	assert.NotNil(t, pluginStatus(repaired, plugin), "a new verdict does not wait")

	old.pluginWrites.expire(now.Add(pluginWritePause))
	assert.NotNil(t, pluginStatus(old, plugin))
}

func TestMissingRightPausesOneNamespace(t *testing.T) {
	elsewhere, now := newPlugin("other"), time.Now()
	elsewhere.Namespace = "blog"
	v := installOf("a", reportOf(nil, auth, elsewhere))
	assert.True(t, v.pluginWrites.noteForbidden(object.IDOf(newPlugin("neighbour")), now))
	assert.Nil(t, pluginStatus(v, auth))
	assert.NotNil(t, pluginStatus(v, elsewhere))

	v.pluginWrites.expire(now.Add(pluginWritePause))
	assert.NotNil(t, pluginStatus(v, auth))
	assert.False(t, v.pluginWrites.noteForbidden(object.IDOf(elsewhere), now), "it is logged once")
}

func TestFleetThatHasNotReportedIsNotSettled(t *testing.T) {
	v := installOf("a", workingIn(auth), workingIn(auth))
	v.opts.Gateways.Fleets = map[object.ID]Addresses{{Kind: object.Gateway, Namespace: "shop", Name: "gateway-0"}: {}}
	assert.True(t, v.allSettled())
	v.opts.Gateways.Fleets[object.ID{Kind: object.Gateway, Namespace: "shop", Name: "silent"}] = Addresses{}
	assert.False(t, v.allSettled())
}
