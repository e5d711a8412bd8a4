package reftrack

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

func TestNothingIsKeptOfForgottenReferencesToAnUnknownKind(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		r.track("web", Ref{Kind: "Misspelt", Namespace: "shop", Name: "a"}, Ref{Kind: "Misspelt", Namespace: "shop", Name: "b"})
		r.track("web")
		assert.Empty(t, r.kinds.missed)
	})
}

func TestAnAbsentObjectIsUnknownOnceAReadFindsItsKindRemoved(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		kind, err := r.AddKind(KindOptions{Object: &corev1.Service{}, Resource: corev1.SchemeGroupVersion.WithResource("services")})
		require.NoError(t, err)
		ref := Ref{Kind: kind, Namespace: "shop", Name: "a"}
		r.set(ref, "1")
		r.track("web", ref)

		// The API server deletes the objects of a CRD first, and then stops serving it.
		r.set(ref, "")
		r.failReads(ErrKindNotServed)
		r.with(func() { r.positionErr = ErrKindNotServed })
		r.cut(ErrKindNotServed)
		pass(time.Minute)
		r.track("web", ref)
		result, _ := r.lookup(ref)
		assert.Equal(t, Unknown, result.State)
		assert.ErrorIs(t, result.Err, ErrKindNotServed)

		r.failReads(nil)
		r.with(func() { r.positionErr = nil })
		r.cut(nil)
		pass(time.Minute)
		assert.Equal(t, "<absent>", r.value(ref))
	})
}
