package e2e

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestFrozenLeaderPushesNothingWhenItWakes(t *testing.T) {
	t.Parallel()
	// Each case has freeze called at its point in the leader's work. That begins with a new guarded route, which takes two loads.
	for name, arrange := range map[string]func(e *env, freeze func()){
		"between its look at Kong and its push": func(e *env, freeze func()) {
			// An emptied Kong gives it something to push, and is asked what it is just before.
			e.kong.InterceptAdmin(sandbox.Hold(func(context.Context) { freeze() }).When(func(r *http.Request) bool { return r.URL.Path == "/" }))
			require.NoError(e.t, e.kong.Restart())
		},
		"between the loads of one change": func(e *env, freeze func()) {
			e.kong.OnLoad(func([]byte) { freeze() })
			e.apply(ingress{name: "new", plugins: "auth"}.yaml())
		},
	} {
		t.Run(name, func(t *testing.T) {
			stale := newEnv(t)
			successor := stale.replica()
			election := []string{"--force-leader-election=enabled", "--election-id=" + stale.ns}
			stale.apply(plugin("auth", "key-auth"), consumer("alice", "key"), apiKey("key", "revoked"), ingress{name: "app", plugins: "auth"}.yaml())
			stale.useProxy()
			stale.start(election...)
			stale.eventually(stale.answers(request{host: "app", key: "revoked"}, 200))

			frozen := make(chan struct{})
			arrange(stale, sync.OnceFunc(func() {
				assert.NoError(t, stale.controller.Freeze())
				close(frozen)
			}))
			<-frozen
			// When it wakes it hears nothing new, and nothing of the Lease until it has had its chance.
			stale.proxy.StallWatches()
			told, tell := context.WithCancel(t.Context())
			defer tell()
			stale.proxy.Intercept(sandbox.Hold(func(context.Context) { <-told.Done() }))

			successor.launch(election...)
			successor.apply(apiKey("key", "rotated"))
			successor.eventually(successor.logged(nowLeader), successor.answers(request{host: "app", key: "rotated"}, 200))
			successor.flush()
			loads := successor.kong.Loads()

			require.NoError(t, stale.controller.Thaw())
			stale.eventually(func() error {
				require.Equal(t, loads, successor.kong.Loads(), "loads")
				return stale.logged("may no longer be the leader")()
			})
			tell()
			exit, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			require.ErrorContains(t, stale.controller.Wait(exit), "exit status 1")
			require.Equal(t, loads, successor.kong.Loads(), "loads")
			successor.now(successor.answers(request{host: "app", key: "revoked"}, 401))
		})
	}
}

// A config that had left a stale leader before it froze may still arrive late.
func TestLeaderUndoesAConfigThatArrivesLate(t *testing.T) {
	e := newEnv(t)
	e.apply(plugin("auth", "key-auth"), consumer("alice", "key"), apiKey("key", "revoked"), ingress{name: "app", plugins: "auth"}.yaml())
	e.start("--force-leader-election=enabled", "--election-id="+e.ns)
	late := e.kong.Config()
	e.apply(apiKey("key", "rotated"))
	e.eventually(e.answers(request{host: "app", key: "rotated"}, 200))

	require.NoError(t, e.kong.Load(t.Context(), late))
	e.eventually(e.answers(request{host: "app", key: "revoked"}, 401), e.answers(request{host: "app", key: "rotated"}, 200))
}
