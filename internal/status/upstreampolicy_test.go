package status

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/dataplane"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

func TestTwoInstallsAgreeOnAPolicyThatOnlyOneUses(t *testing.T) {
	policy := &kongv1beta1.KongUpstreamPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "hash"}}
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Annotations: map[string]string{annotations.UpstreamPolicy: "hash"}}}
	cache := cluster.NewCache()
	cache.Put(svc)
	install := func(users ...object.ID) *view {
		objects := store.New()
		if len(users) > 0 {
			objects.Put(policy, nil)
		}
		objects.Advance(store.Complete)
		snapshot, _ := objects.Snapshot()
		result := &translate.Result{PolicyUsers: map[object.ID][]object.ID{object.IDOf(policy): users}}
		reports := map[string]dataplane.Report{dataplane.DefaultFleet: {Applied: true, Snapshot: snapshot, Result: result}}
		return newView(Options{ControllerName: "example.com/shared"}, reports, cache)
	}
	user, bystander := install(object.IDOf(svc)), install()

	written := upstreamPolicyStatus(user, policy)
	require.NotNil(t, written)
	assert.Nil(t, upstreamPolicyStatus(user, written))
	assert.Nil(t, upstreamPolicyStatus(bystander, written))

	cache.Put(&corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}})
	cleared, ok := upstreamPolicyStatus(bystander, written).(*kongv1beta1.KongUpstreamPolicy)
	require.True(t, ok, "the Service no longer names the policy")
	assert.Empty(t, cleared.Status.Ancestors)
}
