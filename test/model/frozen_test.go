package model

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/sandbox"
)

// freezeLeader runs one subject as a leader and a standby. The leader is frozen amid some changes until the standby has
// taken over and pushed more. Once thawed it must exit, and load nothing. Otherwise the subjects hold no election,
// since each kill would cost the 15 seconds of a Lease.
func (r *run) freezeLeader(d dice) {
	t, s := r.t, oneOf(d, r.subjects...)
	r.history = []string{"FAULT: the leader of --secret-watch=" + s.mode + " is frozen"}
	r.faults++
	alone := s.controller
	alone.Kill()
	election := []string{"--force-leader-election=enabled", fmt.Sprint("--election-id=round-", r.rounds)}
	leader := r.startController(s, slices.Concat(s.args, election))
	r.awaitLog(leader, "now the leader")
	standby := r.startController(s, slices.Concat(s.args, election))
	r.awaitLog(standby, "Standing by")

	// The leader is still at work on these when it is frozen, so that may be anywhere in a push.
	r.changeAnywhere(d)
	<-time.After(time.Duration(d.Int64N(int64(100 * time.Millisecond))))
	require.NoError(t, leader.Freeze())
	r.changeAnywhere(d)
	s.controller = standby
	r.awaitLog(standby, "now the leader")
	r.settle(d)

	loads := s.auditor.totals().Loads
	require.NoError(t, leader.Thaw())
	exit, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.ErrorContains(t, leader.Wait(exit), "exit status 1", "the thawed leader")
	require.Equal(t, loads, s.auditor.totals().Loads, "loads after the leader of --secret-watch=%s was thawed", s.mode)

	standby.Kill()
	s.controller = alone
	require.NoError(t, alone.Restart())
}

func (r *run) awaitLog(controller *sandbox.Controller, text string) {
	err := wait.PollUntilContextTimeout(r.t.Context(), 50*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		return strings.Contains(controller.Log(), text), nil
	})
	require.NoError(r.t, err, "waiting for a controller to log %q", text)
}
