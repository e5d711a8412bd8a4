package reftrack

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
)

const roundTrip = 50 * time.Millisecond

var manyAtOnce = Options{Concurrency: 128}

// farAway creates objects in one namespace, and makes each read from now on take a round trip.
func (r rig) farAway(namespace string, count int, value string) (refs []Ref) {
	shared := Data{"": []byte(value)}
	for i := range count {
		refs = append(refs, secret(fmt.Sprint(namespace, "/s", i)))
		r.setQuietly(refs[i], "replaced")
		r.with(func() { r.objects[refs[i]].Data = shared })
	}
	r.with(func() { r.roundTrip = roundTrip })
	return refs
}

// timeToHold returns how long it takes until that many objects are held, or gives up after an hour.
func (r rig) timeToHold(count int) time.Duration {
	began := time.Now()
	for r.Stats().References[Present] < count && time.Since(began) < time.Hour {
		pass(10 * roundTrip)
	}
	return time.Since(began)
}

func TestTenThousandCredentialsAreReadQuicklyFromFarAway(t *testing.T) {
	for name, tc := range map[string]struct {
		cacheLags bool
		limit     time.Duration
	}{
		"from the server's cache": {false, 6 * time.Second},
		"each read twice":         {true, 11 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, manyAtOnce, func(t *testing.T, r rig) {
				refs := r.farAway("a", 10_000, "key")
				r.with(func() {
					r.afterRead = func(_ Ref, notOlderThan string, a answer) (answer, error) {
						if tc.cacheLags && notOlderThan == anyVersion {
							a.version = "1"
						}
						return a, nil
					}
				})
				r.track("x", refs...)
				took := r.timeToHold(len(refs))
				t.Log(took)
				assert.LessOrEqual(t, took, tc.limit)
			})
		})
	}
}

func TestLargeObjectsKeepFewBytesInFlightAndDelayNoSmallOne(t *testing.T) {
	const megabyte = 1 << 20
	inBothModes(t, manyAtOnce, func(t *testing.T, r rig) {
		value := strings.Repeat("x", megabyte)
		large := append(r.farAway("a", 200, value), r.farAway("b", 200, value)...)
		r.setQuietly(one, "small")
		r.track("large", large...)
		pass(10 * roundTrip)
		r.track("small", one)
		pass(roundTrip)
		assert.Equal(t, "small", r.value(one))

		assert.LessOrEqual(t, r.timeToHold(len(large)+1), 3*time.Second)
		r.with(func() { assert.LessOrEqual(t, r.peakBytesInFlight, int64(8*megabyte+120*smallAnswer)) })
		assert.Zero(t, r.Stats().FailedReads)
		assert.True(t, r.Tracker.reads.isIdle())
		for _, ref := range large {
			assert.LessOrEqual(t, r.readsOf(ref), 2)
		}
	})
}

func TestALargeObjectIsReadOnceIfThereIsNoBacklog(t *testing.T) {
	inBothModes(t, manyAtOnce, func(t *testing.T, r rig) {
		refs := r.farAway("a", 1, strings.Repeat("x", smallAnswer))
		r.track("x", refs...)
		r.timeToHold(1)
		assert.Equal(t, 1, r.readsOf(refs[0]))
	})
}

func TestAChangeDuringAReadThatIsGivenUpIsNotLost(t *testing.T) {
	withRig(t, manyAtOnce, func(t *testing.T, r rig) {
		refs := r.farAway("a", 20, strings.Repeat("x", smallAnswer))
		r.with(func() {
			r.afterRead = func(ref Ref, notOlderThan string, a answer) (answer, error) {
				if notOlderThan == anyVersion && a.object.size() < smallAnswer {
					t.Errorf("after its event, %s was read from a cache that may lack the change", ref)
				}
				return a, nil
			}
		})
		r.track("x", refs...)
		for _, ref := range refs {
			r.set(ref, "changed")
		}
		pass(time.Second)
		for _, ref := range refs {
			assert.Equal(t, "changed", r.value(ref))
		}
	})
}

func TestNoMoreReadsStartThanARateLimitLetsThrough(t *testing.T) {
	assert.Equal(t, 128, concurrencyWithin(&rest.Config{QPS: -1}, 128))
	assert.Equal(t, 128, concurrencyWithin(&rest.Config{QPS: 500}, 128))
	assert.Equal(t, 20, concurrencyWithin(&rest.Config{QPS: 20}, 128))
	assert.Equal(t, 8, concurrencyWithin(&rest.Config{RateLimiter: flowcontrol.NewTokenBucketRateLimiter(1, 1)}, 128))
	assert.Equal(t, 2, concurrencyWithin(&rest.Config{QPS: 1}, 2))
}
