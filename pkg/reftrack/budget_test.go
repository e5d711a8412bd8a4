package reftrack

import (
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
)

func TestTheNewestReferenceWaitsForRoom(t *testing.T) {
	for name, budget := range map[string]Budget{
		"namespace bytes": {NamespaceBytes: 5}, "all bytes": {Bytes: 5},
		"namespace references": {NamespaceReferences: 1}, "all references": {References: 1},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, Options{Budget: budget}, func(t *testing.T, r rig) {
				r.set(one, "1111")
				r.set(two, "2222")
				r.track("old", one)
				pass(time.Second)
				r.track("new", two)
				assert.Equal(t, []string{"1111", "<over_budget>"}, []string{r.value(one), r.value(two)})

				r.woken()
				r.track("old")
				assert.Equal(t, "2222", r.value(two))
				assert.Equal(t, []string{"new"}, r.woken())
			})
		})
	}
}

func TestOneNamespaceDoesNotSpendAnothersBudget(t *testing.T) {
	inBothModes(t, Options{Budget: Budget{NamespaceBytes: 5}}, func(t *testing.T, r rig) {
		r.set(one, "1111")
		r.set(secret("b/one"), "2222")
		r.track("x", one, secret("b/one"))
		assert.EqualValues(t, 8, r.Stats().HeldBytes)
	})
}

func TestAnObjectThatOutgrowsTheBudgetKeepsItsOldCopy(t *testing.T) {
	inBothModes(t, Options{Budget: Budget{NamespaceBytes: 5}}, func(t *testing.T, r rig) {
		r.set(one, "1111")
		r.track("x", one)
		r.set(one, "111111")
		assert.Equal(t, "1111", r.value(one))
		assert.ErrorIs(t, r.Track(ingress("x"), one)[0].Err, ErrOverBudget)
	})
}

func TestAfterARestartTheOlderReferenceWinsWhicheverIsReadFirst(t *testing.T) {
	for name, budget := range map[string]Budget{"bytes": {NamespaceBytes: 5}, "references": {NamespaceReferences: 1}} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, Options{Budget: budget}, func(t *testing.T, r rig) {
				r.set(one, "1111")
				r.set(two, "2222")
				r.TrackSince(time.Now().Add(-time.Minute), ingress("new"), two)
				synctest.Wait()
				r.TrackSince(time.Now().Add(-time.Hour), ingress("old"), one)
				synctest.Wait()
				assert.Equal(t, []string{"1111", "<over_budget>"}, []string{r.value(one), r.value(two)})
			})
		})
	}
}

// A reference that is refused only for a moment could be missing from the first config after a restart.
func TestAnOlderReferenceDisplacesNoneThatFitsBesideIt(t *testing.T) {
	for name, tc := range map[string]struct {
		old   string
		woken []string
	}{
		"it is too large anyway": {"123456789", []string{"old"}},
		"one victim is enough":   {"1234", []string{"large", "old"}},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, Options{Budget: Budget{NamespaceBytes: 8}}, func(t *testing.T, r rig) {
				old := secret(one.Namespace + "/old")
				r.set(old, tc.old)
				r.set(one, "123456")
				r.set(two, "1")
				r.track("large", one)
				pass(time.Second)
				r.track("small", two)
				r.woken()
				r.TrackSince(time.Now().Add(-time.Hour), ingress("old"), old)
				synctest.Wait()
				assert.Equal(t, tc.woken, r.woken())
			})
		})
	}
}

func TestManyEmptyKeysCostWhatTheirMapDoes(t *testing.T) {
	data := Data{}
	for i := range 10_000 {
		data[strconv.Itoa(i)] = nil
	}
	assert.Greater(t, (&Object{Data: data}).size(), int64(600_000))
}

func TestASecretsTypeCountsAgainstTheBudget(t *testing.T) {
	obj := FromSecret(&corev1.Secret{Type: corev1.SecretType(strings.Repeat("x", 1000))})
	assert.EqualValues(t, 1000, obj.size())
}
