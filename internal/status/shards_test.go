package status

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	netv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/shard"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// shardOf returns the view of the shard whose selector is shard=name.
func shardOf(t *testing.T, name string, report fleet.Report, cached ...object.Object) *view {
	selector, err := shard.Parse("shard=" + name)
	require.NoError(t, err)
	opts := Options{
		ControllerName: "example.com/shared", Addresses: Addresses{Fixed: []string{name + ".example.com"}},
		Install: Install{IngressClass: "kong", ElectionID: selector.Qualify("leader"), Shard: selector},
	}
	return fixedView(opts, map[string]fleet.Report{fleet.DefaultFleet: report}, cached...)
}

// atRest lets the shards write in turn, and returns the object once none wants to. Each may write twice.
func atRest[T object.Object](t *testing.T, obj T, shards ...*view) T {
	t.Helper()
	for range 2 {
		for _, v := range shards {
			if updated, ok := v.update(obj).(T); ok {
				obj = updated
			}
		}
	}
	for _, v := range shards {
		require.Nil(t, v.update(obj), "%s writes again", v.installName)
	}
	return obj
}

func TestShardsAgreeOnAnAncestorWhateverEachMakesOfIt(t *testing.T) {
	const unused, working, failing = 0, 1, 2
	policy := &kongv1beta1.KongUpstreamPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "hash", Generation: 1}}
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{
		Namespace: "shop", Name: "web", Annotations: map[string]string{annotations.UpstreamPolicy: "hash"},
	}}
	viewIn := func(name string, state int) *view {
		report := reportOf(nil, policy)
		if state != unused {
			report.Result.PolicyUsers = map[object.ID][]object.ID{object.IDOf(policy): {object.IDOf(svc)}}
		}
		if state == failing {
			report.Result.Findings = findingsOn(policy, model.Refused, "refused in "+name)
		}
		return shardOf(t, name, report, svc)
	}
	// Each pair starts from the status that the one before it left.
	written := policy
	for _, pair := range [][2]int{{1, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}, {2, 0}, {0, 2}, {0, 1}, {0, 0}} {
		written = atRest(t, written, viewIn("a", pair[0]), viewIn("b", pair[1]))
		worst := max(pair[0], pair[1])
		if worst == unused {
			assert.Empty(t, written.Status.Ancestors)
			continue
		}
		require.Len(t, written.Status.Ancestors, 1, pair)
		assert.Equal(t, worst == working, meta.IsStatusConditionTrue(written.Status.Ancestors[0].Conditions, conditionProgrammed), pair)
	}
}

// Each of these is edited, and the shard that does not use it is the first to see that.
func TestShardLeavesTheStatusOfAnEditedObjectToThoseThatUseIt(t *testing.T) {
	objectMeta := metav1.ObjectMeta{Namespace: "shop", Name: "edited", Generation: 1}
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{
		Namespace: "shop", Name: "web", Annotations: map[string]string{annotations.UpstreamPolicy: objectMeta.Name},
	}}
	viewIn := func(t *testing.T, name string, obj object.Object, uses bool) *view {
		report, id := reportOf(nil, obj.DeepCopyObject().(object.Object)), object.IDOf(obj)
		if uses {
			report.Result.PluginsInConfig = map[object.ID]bool{id: true}
			report.Result.PolicyUsers = map[object.ID][]object.ID{id: {object.IDOf(svc)}}
			report.Result.Statuses.Policies = map[object.ID][]gatewayv1.PolicyAncestorStatus{id: {{
				AncestorRef: gatewayv1.ParentReference{Name: "edge"},
				Conditions:  []metav1.Condition{{Type: "Accepted", Status: metav1.ConditionTrue, ObservedGeneration: obj.GetGeneration()}},
			}}}
		}
		v := shardOf(t, name, report, svc)
		v.pluginWrites = &pluginWrites{}
		return v
	}
	for _, obj := range []object.Object{
		&kongv1.KongPlugin{ObjectMeta: objectMeta},
		&kongv1.KongClusterPlugin{ObjectMeta: metav1.ObjectMeta{Name: "edited", Generation: 1}},
		&kongv1beta1.KongUpstreamPolicy{ObjectMeta: objectMeta},
		&gatewayv1.BackendTLSPolicy{ObjectMeta: objectMeta},
	} {
		t.Run(string(object.IDOf(obj).Kind), func(t *testing.T) {
			a, b := viewIn(t, "a", obj, true), viewIn(t, "b", obj, true)
			written := atRest(t, obj, a, b)
			require.Contains(t, fmt.Sprint(written), b.installName)
			written.SetGeneration(2)
			require.Nil(t, viewIn(t, "c", written, false).update(written), "it has never used the object")

			written = atRest(t, written, viewIn(t, "b", written, false))
			assert.Contains(t, fmt.Sprint(written), a.installName)
			assert.NotContains(t, fmt.Sprint(written), b.installName)

			written = atRest(t, written, viewIn(t, "c", written, true))
			assert.NotContains(t, fmt.Sprint(written), a.installName, "one that uses it drops what is outdated")
		})
	}
}

func newVault(generation int64) *kongv1alpha1.KongVault {
	return &kongv1alpha1.KongVault{ObjectMeta: metav1.ObjectMeta{Name: "env", Generation: generation}}
}

func TestFaultShowsAmongMoreShardsThanHaveRoom(t *testing.T) {
	vault := newVault(1)
	var shards []*view
	for i := range 10 {
		shards = append(shards, shardOf(t, fmt.Sprint("s", i), reportOf(nil, vault)))
	}
	shards = append(shards, shardOf(t, "z", reportOf(findingsOn(vault, model.Refused, "refused"), vault)))
	conditions := atRest(t, vault, shards...).Status.Conditions
	assert.Len(t, conditions, maxPluginConditions)
	assert.Equal(t, "refused", meta.FindStatusCondition(conditions, conditionProgrammed).Message)
}

func TestShardThatIsBehindDoesNotUndoANewerStatus(t *testing.T) {
	old, edited := newVault(1), newVault(2)
	behind := shardOf(t, "a", reportOf(findingsOn(old, model.Refused, "refused"), old))
	written := newVault(2)
	written.Status = atRest(t, old, behind).Status

	conditions := atRest(t, written, behind, shardOf(t, "b", reportOf(nil, edited))).Status.Conditions
	assert.Len(t, conditions, 2)
	assert.True(t, meta.IsStatusConditionTrue(conditions, conditionProgrammed))
}

func TestShardsWithDifferentRoutersAgreeOnAClass(t *testing.T) {
	class := &gatewayv1.GatewayClass{ObjectMeta: metav1.ObjectMeta{Name: "kong", Generation: 1}}
	viewIn := func(name string, flavor kong.Flavor) *view {
		report := reportOf(nil, class)
		report.Result.Flavor = flavor
		return shardOf(t, name, report)
	}
	a, b := viewIn("a", kong.Traditional), viewIn("b", kong.Expressions)
	written := atRest(t, class, a, b)
	assert.Contains(t, written.Status.Conditions[0].Message, "traditional", "the first answer")

	written.Labels = map[string]string{"shard": "b"}
	assert.Contains(t, atRest(t, written, a, b).Status.Conditions[0].Message, "expressions")
}

func TestShardWritesNothingToWhatHasJustLeftIt(t *testing.T) {
	ing := &netv1.Ingress{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Labels: map[string]string{"shard": "a"}}}
	v := shardOf(t, "a", reportOf(nil, ing))
	assert.NotNil(t, v.update(ing))
	live := ing.DeepCopy()
	live.Labels["shard"] = "b"
	assert.Nil(t, v.update(live))
}

func TestShardWarnsOfAnothersGatewayOnlyIfItHasARouteThere(t *testing.T) {
	gateway := &gatewayv1.Gateway{ObjectMeta: metav1.ObjectMeta{Namespace: "infra", Name: "edge"}}
	id := object.IDOf(gateway)
	for attached := range 2 {
		report := reportOf(findingsOn(gateway, model.Broken, "Kong has no such port"))
		report.Result.Statuses.Gateways = map[object.ID]gatewayv1.GatewayStatus{
			id: {Listeners: []gatewayv1.ListenerStatus{{AttachedRoutes: int32(attached)}}},
		}
		assert.Len(t, shardOf(t, "a", report, gateway).findings[id], attached)
	}
}

func TestStatusThatKeepsBeingOverwrittenIsHeldBack(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	saying := func(message string) object.Object {
		now = now.Add(time.Second)
		vault := newVault(1)
		vault.Status.Conditions = []metav1.Condition{{Message: message, LastTransitionTime: metav1.NewTime(now)}}
		return vault
	}
	r := newRepeats()
	fight := func() {
		for i := range maxRepeats {
			require.False(t, r.holdsBack(saying("ours")))
			require.Equal(t, i == maxRepeats-1, r.noteWritten(saying("ours"), now))
		}
		r.expire(now, func(object.ID) bool { return false })
		require.True(t, r.holdsBack(saying("ours")))
		require.False(t, r.holdsBack(saying("news")))
	}
	fight()
	r.expire(now.Add(repeatPause), func(object.ID) bool { return false })
	fight()
	r.expire(now, func(object.ID) bool { return true })
	assert.Empty(t, r.written)

	for range 2 * maxRepeats {
		assert.False(t, r.noteWritten(saying("up"), now) || r.noteWritten(saying("down"), now), "a status that changes is no repeat")
	}
}
