package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// A restored etcd gives out generations and versions a second time.
func TestEqualNumbersDoNotMakeObjectsEquivalent(t *testing.T) {
	consumer := &kongv1.KongConsumer{ObjectMeta: metav1.ObjectMeta{UID: "1", Generation: 2, ResourceVersion: "7"}, Username: "a"}
	other := consumer.DeepCopy()
	other.ResourceVersion, other.Status.Conditions = "8", []metav1.Condition{{Type: "Programmed"}}
	assert.True(t, Equivalent(consumer, other))
	other.Username = "b"
	assert.False(t, Equivalent(consumer, other))

	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{UID: "1", ResourceVersion: "7"}}
	edited := service.DeepCopy()
	assert.True(t, Equivalent(service, edited))
	edited.Spec.ExternalName = "elsewhere"
	assert.False(t, Equivalent(service, edited))
}
