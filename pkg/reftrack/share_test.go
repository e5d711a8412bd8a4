package reftrack

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fill has a namespace reference objects of a size, which are absent if that is zero.
func (r rig) fill(namespace string, count, size int) (refs []Ref) {
	for i := range count {
		refs = append(refs, secret(fmt.Sprint(namespace, "/s", i)))
		r.set(refs[i], strings.Repeat("x", size))
	}
	r.Track(Referrer{Kind: "Ingress", Namespace: namespace, Name: namespace}, refs...)
	pass(time.Second)
	return refs
}

func (r rig) countOverBudget(refs []Ref) (n int) {
	for _, ref := range refs {
		if r.value(ref) == "<over_budget>" {
			n++
		}
	}
	return n
}

func TestASmallNamespaceGetsItsShareFromThoseThatCameFirst(t *testing.T) {
	for name, tc := range map[string]struct {
		budget                  Budget
		namespaces, count, size int
	}{
		"names, from two":  {Budget{References: 100, NamespaceReferences: 50}, 2, 50, 0},
		"names, from many": {Budget{References: 100}, 40, 5, 0},
		"bytes, from two":  {Budget{Bytes: 1000, NamespaceBytes: 500}, 2, 5, 100},
		"bytes, from many": {Budget{Bytes: 1000}, 40, 1, 100},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, Options{Budget: tc.budget}, func(t *testing.T, r rig) {
				for i := range tc.namespaces {
					r.fill(fmt.Sprint("greedy-", i), tc.count, tc.size)
				}
				r.set(one, "cert")
				assert.Equal(t, Unknown, r.Track(ingress("x"), one)[0].State, "it is not refused even for a moment")
				synctest.Wait()
				assert.Equal(t, "cert", r.value(one))

				r.fill("greedy-late", tc.count, tc.size)
				r.set(one, "a longer cert")
				assert.Equal(t, "a longer cert", r.value(one))
			})
		})
	}
}

func TestANamespaceGivesUpWhatItMissesLeast(t *testing.T) {
	inBothModes(t, Options{Budget: Budget{References: 4}}, func(t *testing.T, r rig) {
		absent, old, young, global := secret("big/absent"), secret("big/old"), secret("big/young"), secret("big/global")
		for _, ref := range []Ref{absent, old, young, global} {
			referrer := Referrer{Namespace: "big", Name: ref.Name}
			if ref == global {
				referrer.Namespace = ""
			}
			if ref != absent {
				r.set(ref, "1")
			}
			r.Track(referrer, ref)
			pass(time.Second)
		}
		for i, lost := range []Ref{absent, young, old} {
			r.fill(fmt.Sprint("small-", i), 1, 1)
			assert.Equal(t, "<over_budget>", r.value(lost))
			assert.Equal(t, i+1, r.Stats().References[OverBudget])
		}
	})
}

func TestNothingIsTakenForAnObjectThatWouldNotFitAnyway(t *testing.T) {
	inBothModes(t, Options{Budget: Budget{Bytes: 100}}, func(t *testing.T, r rig) {
		first := r.fill("first", 10, 10)
		large := r.fill("second", 1, 70)
		assert.Equal(t, []int{0, 1}, []int{r.countOverBudget(first), r.countOverBudget(large)})
	})
}

func TestRoomThatComesFreeIsShared(t *testing.T) {
	inBothModes(t, Options{Budget: Budget{References: 12}}, func(t *testing.T, r rig) {
		a, b := r.fill("a", 12, 1), r.fill("b", 12, 1)
		r.fill("c", 12, 1)
		assert.Equal(t, []int{8, 8}, []int{r.countOverBudget(a), r.countOverBudget(b)})
		r.fill("c", 0, 0)
		assert.Equal(t, []int{6, 6}, []int{r.countOverBudget(a), r.countOverBudget(b)})
	})
}

// Were room to go back and forth for ever, the tracker would never come to rest, and the clock never move.
func TestSharesSettleWhateverTheOrder(t *testing.T) {
	const namespaces = 6
	budget := Budget{References: 30, Bytes: 600}
	inBothModes(t, Options{Budget: budget}, func(t *testing.T, r rig) {
		random := rand.New(rand.NewPCG(1, 2))
		modest := map[string][]Ref{}
		for range 150 {
			namespace, count, size := fmt.Sprint("n", random.IntN(namespaces)), random.IntN(15), random.IntN(60)
			delete(modest, namespace)
			refs := r.fill(namespace, count, size)
			if count <= budget.References/namespaces && int64(count*size) <= budget.Bytes/namespaces {
				modest[namespace] = refs
			}
			for namespace, refs := range modest {
				require.Zero(t, r.countOverBudget(refs), "%s is within its share", namespace)
			}
			stats := r.Stats()
			require.LessOrEqual(t, stats.HeldBytes, budget.Bytes)
			require.LessOrEqual(t, stats.References[Present]+stats.References[Absent], budget.References)

			r.woken()
			pass(time.Second)
			require.Empty(t, r.woken())
			require.Equal(t, stats.Counters, r.Stats().Counters)
		}
	})
}

func TestWhatAClusterScopedReferrerNeedsGoesLast(t *testing.T) {
	global, budget := Referrer{Kind: "KongClusterPlugin", Name: "auth"}, Options{Budget: Budget{References: 4}}
	t.Run("before it has been read", func(t *testing.T) {
		inBothModes(t, budget, func(t *testing.T, r rig) {
			r.fill("big", 3, 1)
			needed := secret("big/needed")
			r.set(needed, "1")
			r.with(func() {
				r.afterRead = func(_ Ref, _ string, a answer) (answer, error) {
					<-time.After(time.Second)
					return a, nil
				}
			})
			r.Track(global, needed)
			r.fill("small", 1, 1)
			pass(time.Minute)
			assert.Equal(t, "1", r.value(needed))
		})
	})
	t.Run("when it was held for another first", func(t *testing.T) {
		inBothModes(t, budget, func(t *testing.T, r rig) {
			refs := r.fill("big", 4, 1)
			r.fill("first", 1, 1)
			require.Equal(t, "<over_budget>", r.value(refs[3]))
			r.Track(global, refs[2])
			r.fill("second", 1, 1)
			assert.Equal(t, "x", r.value(refs[2]))
		})
	})
}
