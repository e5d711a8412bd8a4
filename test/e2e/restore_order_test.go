package e2e

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// newRestorableEnv has a cluster to itself, and an account that is in any backup.
func newRestorableEnv(t *testing.T) *env {
	if !*long {
		t.Skip("needs -long")
	}
	e := newClusterEnv(t, sandbox.KongCRDs())
	var err error
	e.account, err = e.cluster.ControllerAccount(t.Context(), "refgate", e.ns)
	require.NoError(t, err)
	return e
}

// awaitPolls waits until the controller has asked e.kong for its hash a few times, and so has had its chance to push.
func (e *env) awaitPolls() {
	e.t.Helper()
	var polls atomic.Int64
	isPoll := func(r *http.Request) bool { return r.URL.Path == "/status" }
	e.kong.InterceptAdmin(sandbox.Hold(func(context.Context) { polls.Add(1) }).When(isPoll))
	e.eventually(atLeast("the number of polls", 3, polls.Load))
	e.kong.InterceptAdmin(nil)
}

func TestNoRouteOutlivesItsGlobalGuardAfterARestoreOfEtcd(t *testing.T) {
	e := newRestorableEnv(t)
	e.apply(ingress{name: "old"}.yaml())
	backup, err := e.cluster.BackUp()
	require.NoError(t, err)
	e.apply(keyAuthConfig("auth"), clusterPlugin("auth", "key-auth", true, clusterConfigFrom("auth")), ingress{name: "private"}.yaml())
	e.useProxy()
	e.start()
	e.eventually(e.answers(request{host: "private"}, 401), e.holds(1))
	e.kong.OnLoad(func(config []byte) {
		isOpen := bytes.Contains(config, []byte(host("private"))) && !bytes.Contains(config, []byte("key-auth"))
		assert.False(t, isOpen, "Kong is sent the route without its guard")
	})

	e.refuse(http.StatusServiceUnavailable, forResource("ingresses"))
	require.NoError(t, e.cluster.Restore(t.Context(), backup))
	e.eventually(e.holdsNothing()) // The plugin has gone from the store.
	e.awaitPolls()
	e.now(e.answers(request{host: "private"}, 401))

	e.run("a Kong that restarts meanwhile gets what it had", func(e *env) {
		require.NoError(e.t, e.kong.Restart())
		e.eventually(e.answers(request{host: "private"}, 401))
	})
	e.heal()
	e.eventually(e.answers(request{host: "private"}, 404), e.answers(request{host: "old"}, 200), e.ready(true))
	assert.Error(t, e.logged("has not caught up")(), "the pause ends before its deadline")
}

// The standby has seen the host's holder and its older rival go. The restore brings back both, and the record of the holder.
func TestHostReturnsToItsHolderUnderANewLeaderAfterARestoreOfEtcd(t *testing.T) {
	leader := newRestorableEnv(t)
	c := contestIn(leader)
	leader.flags = []string{"--host-ownership=namespace", "--force-leader-election=enabled"}
	standby := leader.replica()
	leader.useProxy()
	leader.start()
	leader.apply(c.after)
	leader.eventually(leader.warned("Ingress/old", "belongs to another namespace"), leader.hostsAreRecorded())
	standby.useProxy()
	standby.start()
	backup, err := leader.cluster.BackUp()
	require.NoError(t, err)
	leader.delete(c.after)
	c.holder.delete(c.app)
	leader.eventually(leader.answers(request{host: "app", path: "/admin"}, 404), standby.holdsNothing())

	var recordReads atomic.Int64
	leader.proxy.Intercept(sandbox.Fail(http.StatusServiceUnavailable))
	standby.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.URL.Path, "refgate-hosts-") {
			recordReads.Add(1)
		}
		isRefused := forResource("ingresses")(r)
		if isRefused {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return isRefused
	})
	require.NoError(t, leader.cluster.Restore(t.Context(), backup))
	restored := leader.hostsLeases()[0].Annotations
	standby.eventually(standby.logged(nowLeader))
	recordReads.Store(0)
	standby.eventually(atLeast("the number of reads of the record", 10, recordReads.Load)) // Twice the time after which a host is free.
	require.Equal(t, restored, leader.hostsLeases()[0].Annotations, "no host is released before the Ingresses have been read again")

	standby.heal()
	standby.eventually(standby.ready(true), c.isHeld(standby))
	standby.flush()
	standby.now(c.isHeld(standby))

	exit, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.ErrorContains(t, leader.controller.Wait(exit), "exit status 1")
	leader.heal()
	require.NoError(t, standby.controller.Stop())
	require.NoError(t, leader.controller.Restart())
	leader.flush()
	leader.now(c.isHeld(leader))
}
