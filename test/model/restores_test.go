package model

import (
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// restoreEvery is how many rounds there are to a restore, on average. The first round always has one.
const restoreEvery = 8

// perhapsRestore takes a backup, lets the controllers see some changes, and undoes those by a restore of etcd. The
// changes that follow leave the cluster's version short of what the controllers have seen, or take it past that.
func (r *run) perhapsRestore(resting string) {
	d := dice{rand.New(rand.NewPCG(^*seed, uint64(r.rounds)))}
	if r.rounds > 0 && d.IntN(restoreEvery) > 0 {
		return
	}
	// Settling may repair an object of the resting namespace, and the restore would spoil it again.
	r.pins.keepOnly(steady)
	backup, err := r.cluster.BackUp()
	require.NoError(r.t, err)
	saved := r.world.save()
	r.history = append(r.history, "back up etcd")
	lost := 1 + d.IntN(40)
	r.changeSome(d, lost, resting)
	r.settle(d)

	// Kept away until the changes are made, a controller meets a version that has caught up.
	keptAway := d.IntN(3) > 0
	r.faults++
	r.history = append(r.history, fmt.Sprintf("FAULT: etcd is restored (controllers kept away: %t)", keptAway))
	if keptAway {
		r.interceptAll(sandbox.Fail(http.StatusServiceUnavailable))
	}
	require.NoError(r.t, r.cluster.Restore(r.t.Context(), backup))
	require.NoError(r.t, backup.Remove())
	for s, was := range saved {
		*s = was
	}
	r.changeSome(d, oneOf(d, 0, lost, 100+3*lost), resting)
	r.interceptAll(nil)
	// Later changes and faults would make the controllers read everything anyway.
	r.settle(d)
}

// save returns the state of each slot. No write may be under way.
func (w *world) save() map[*slot]slot {
	saved := map[*slot]slot{}
	for _, s := range w.slots {
		was := *s
		was.live = s.live.DeepCopy()
		saved[s] = was
	}
	return saved
}

// changeSome changes objects outside a namespace, and waits until that is done.
func (r *run) changeSome(d dice, count int, resting string) {
	for count > 0 {
		if s := oneOf(d, r.world.slots...); s.namespace != resting {
			r.change(s, d)
			count--
		}
	}
	r.writers.wait()
}

func (r *run) interceptAll(fault sandbox.Fault) {
	for _, s := range r.subjects {
		s.proxy.Intercept(fault)
	}
}
