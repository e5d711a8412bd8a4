package fleet

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type leaseFunc func() time.Duration

func (f leaseFunc) Remaining() time.Duration { return f() }

// The change here takes every kind of request: a step that Kong refuses, probes, a step that it takes, and the build.
func TestNothingIsSentOnceTheLeaseHasRunOutWhereverThatFalls(t *testing.T) {
	for lapseAfter, finished := 1, false; !finished; lapseAfter++ {
		r, kong, p := serve(t)
		var lapsed atomic.Bool
		r.fleet.opts.Lease = leaseFunc(func() time.Duration {
			if lapsed.Load() {
				return 0
			}
			return time.Hour
		})
		requests, lateConfigs := 0, 0
		kong.onRequest = func(path string) {
			if path == "/config" && lapsed.Load() {
				lateConfigs++
			}
			requests++
			lapsed.Store(requests >= lapseAfter)
		}
		r.apply(auth(spoiled))
		r.apply(site("b"))
		last := r.settle(p)
		finished = !lapsed.Load()
		where := fmt.Sprint("a lapse at request ", lapseAfter)
		if finished {
			require.True(t, last.current)
			require.Greater(t, lapseAfter, 10)
		} else if !last.current {
			assert.ErrorIs(t, r.settle(p).err, ErrNotLeading, where)
		}

		kong.mu.Lock()
		assert.Zero(t, lateConfigs, where)
		kong.onRequest = nil
		kong.mu.Unlock()
		lapsed.Store(false) // Nobody else took the Lease, and it is renewed after all.
		require.True(t, r.settle(p).current, where)
		assert.Contains(t, string(kong.config), "b.example.com", where)
		assert.Equal(t, 1, r.report.SetAside, where)
	}
}

func TestRequestLastsForAsLongAsTheLeaseIsRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const term, renewedFor = 10 * time.Second, 25 * time.Second
		began := time.Now()
		f := &Fleet{opts: Options{Lease: leaseFunc(func() time.Duration { return min(term, renewedFor+term-time.Since(began)) })}}
		ctx, cancel := f.whileLeading(t.Context())
		defer cancel()
		<-ctx.Done()
		assert.Equal(t, renewedFor+term, time.Since(began))
		assert.ErrorIs(t, context.Cause(ctx), ErrNotLeading)
	})
}
