package cluster

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

func TestAGenerationThatARestoreHasUndoneIsNotTakenForDelivered(t *testing.T) {
	policy := func(generation int64, hostname gatewayv1.PreciseHostname) *gatewayv1.BackendTLSPolicy {
		p := &gatewayv1.BackendTLSPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "tls", UID: "1", Generation: generation}}
		p.Spec.Validation.Hostname = hostname
		return p
	}
	cached := policy(2, "a")
	lag := NewLag(nil, NewFixedCache(cached))
	assert.True(t, lag.isDelivered(listed{live: policy(2, "a"), before: cached}), "the same")
	assert.True(t, lag.isDelivered(listed{live: policy(1, "b"), before: policy(1, "b")}), "edited since the list began")
	assert.False(t, lag.isDelivered(listed{live: policy(1, "b"), before: cached}), "undone")
	assert.False(t, lag.isDelivered(listed{live: policy(2, "b"), before: cached}), "undone and edited again")
}
