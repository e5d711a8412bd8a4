package status

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

func TestTwoInstallsAgreeOnAPolicyThatOnlyOneUses(t *testing.T) {
	policy := &kongv1beta1.KongUpstreamPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "hash"}}
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Annotations: map[string]string{annotations.UpstreamPolicy: "hash"}}}
	install := func(svc *corev1.Service, users ...object.ID) *view {
		objects := store.New()
		if len(users) > 0 {
			objects.Put(object.IDOf(policy), store.Update{Version: store.Version{Object: policy}, Initial: true})
		}
		objects.Advance(store.Complete)
		served, _ := graph.NewUpdater(objects).Current()
		result := &translate.Result{PolicyUsers: map[object.ID][]object.ID{object.IDOf(policy): users}}
		reports := map[string]fleet.Report{fleet.DefaultFleet: {Applied: true, Graph: served, Result: result}}
		return fixedView(Options{ControllerName: "example.com/shared"}, reports, svc)
	}
	user, bystander := install(svc, object.IDOf(svc)), install(svc)

	written := upstreamPolicyStatus(user, policy)
	require.NotNil(t, written)
	assert.Nil(t, upstreamPolicyStatus(user, written))
	assert.Nil(t, upstreamPolicyStatus(bystander, written))

	bystander = install(&corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"}})
	cleared, ok := upstreamPolicyStatus(bystander, written).(*kongv1beta1.KongUpstreamPolicy)
	require.True(t, ok, "the Service no longer names the policy")
	assert.Empty(t, cleared.Status.Ancestors)
}
