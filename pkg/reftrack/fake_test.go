package reftrack_test

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/pkg/reftrack"
)

// The tests in this package use only what an importer can.

var (
	route  = reftrack.Referrer{Kind: "Route", Namespace: "shop", Name: "web"}
	tlsRef = reftrack.Ref{Kind: reftrack.Secret, Namespace: "shop", Name: "tls"}
)

func withFakes(t *testing.T, opts reftrack.Options, test func(*testing.T, *reftrack.Fake)) {
	t.Helper()
	for _, opts.Mode = range []reftrack.Mode{reftrack.Metadata, reftrack.Named} {
		t.Run(string(opts.Mode), func(t *testing.T) {
			fake, err := reftrack.NewFake(t.Context(), opts)
			require.NoError(t, err)
			test(t, fake)
		})
	}
}

func secretWith(name, value string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}, StringData: map[string]string{"key": value}}
}

// settled tracks one reference for the route, and returns its result once it has been read.
func settled(fake *reftrack.Fake, ref reftrack.Ref) reftrack.Result {
	fake.Track(route, ref)
	fake.Settle()
	return fake.Track(route, ref)[0]
}

func TestTheFakeFollowsASecretThroughItsLife(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		assert.Equal(t, reftrack.Unknown, fake.Track(route, tlsRef)[0].State)
		assert.Equal(t, []reftrack.Referrer{route}, fake.Woken())
		assert.Equal(t, reftrack.Absent, fake.Track(route, tlsRef)[0].State)

		require.NoError(t, fake.Put(secretWith("tls", "created")))
		created := fake.Track(route, tlsRef)[0].Object
		assert.Equal(t, corev1.SecretTypeOpaque, created.Type)
		assert.Equal(t, []reftrack.Referrer{route}, fake.Woken())

		require.NoError(t, fake.Put(secretWith("tls", "created")))
		require.NoError(t, fake.Put(secretWith("unreferenced", "1")))
		assert.Empty(t, fake.Woken())

		require.NoError(t, fake.Put(secretWith("tls", "changed")))
		var got corev1.Secret
		require.NoError(t, fake.Get(t.Context(), client.ObjectKey{Namespace: "shop", Name: "tls"}, &got))
		assert.Equal(t, "changed", string(got.Data["key"]))
		assert.Equal(t, created.UID, got.UID)

		require.NoError(t, fake.Delete(&got))
		assert.Equal(t, reftrack.Absent, fake.Track(route, tlsRef)[0].State)
		assert.True(t, apierrors.IsNotFound(fake.Delete(&got)))
		require.NoError(t, fake.Put(secretWith("tls", "changed")))
		assert.NotEqual(t, created.UID, fake.Track(route, tlsRef)[0].Object.UID)
	})
}

func TestTheFakeKeepsACopyThroughFailedReads(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		down := errors.New("down")
		require.NoError(t, fake.Put(secretWith("tls", "old")))
		settled(fake, tlsRef)
		fake.FailReads(tlsRef, down)
		require.NoError(t, fake.Put(secretWith("tls", "new")))
		result := fake.Track(route, tlsRef)[0]
		require.ErrorIs(t, result.Err, down)
		assert.Equal(t, "old", string(result.Object.Data["key"]))

		fake.FailReads(tlsRef, nil)
		assert.Equal(t, "new", string(fake.Track(route, tlsRef)[0].Object.Data["key"]))
	})
}

func TestTheFakeSettlesOnlyOnceFreedRoomIsUsed(t *testing.T) {
	withFakes(t, reftrack.Options{Budget: reftrack.Budget{References: 1}}, func(t *testing.T, fake *reftrack.Fake) {
		older := reftrack.Referrer{Kind: "Route", Namespace: "shop", Name: "older"}
		fake.TrackSince(time.Time{}, older, reftrack.Ref{Kind: reftrack.Secret, Namespace: "shop", Name: "other"})
		require.NoError(t, fake.Put(secretWith("tls", "1")))
		assert.Equal(t, reftrack.OverBudget, settled(fake, tlsRef).State)
		fake.Forget(older)
		assert.Equal(t, reftrack.Present, settled(fake, tlsRef).State)
	})
}

func TestTheFakeRefusesWhatAnAPIServerWould(t *testing.T) {
	withFakes(t, reftrack.Options{}, func(t *testing.T, fake *reftrack.Fake) {
		assert.ErrorContains(t, fake.Put(secretWith("Not A Name", "1")), "invalid name")
		assert.ErrorContains(t, fake.Put(&corev1.Pod{}), "AddKind")
	})
}

func TestTheFakeRunsOnTheFakeClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fake, err := reftrack.NewFake(t.Context(), reftrack.Options{})
		require.NoError(t, err)
		settled(fake, tlsRef)
		for i := range 3 {
			<-time.After(time.Hour) // The watch is renewed many times.
			require.NoError(t, fake.Put(secretWith("tls", fmt.Sprint(i))))
			assert.Equal(t, fmt.Sprint(i), string(fake.Track(route, tlsRef)[0].Object.Data["key"]))
		}
		assert.Zero(t, fake.Stats().SignsOfRestore)
	})
}
