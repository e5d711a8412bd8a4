package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

// holdPushes keeps every push to a gateway waiting until release is called, and
// returns how many wait.
func (e *env) holdPushes(kong *gateway.Gateway) (waiting func() int64, release func()) {
	var count atomic.Int64
	held, release := context.WithCancel(e.t.Context())
	kong.InterceptAdmin(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost && r.URL.Path == "/config" {
				count.Add(1)
				<-held.Done()
				count.Add(-1)
			}
			next.ServeHTTP(w, r)
		})
	})
	return count.Load, release
}

func TestRestartedKongIsConfiguredAgain(t *testing.T) {
	e := newEnv(t)
	complete := e.applySite()
	e.start()
	hash := e.kong.Hash()

	e.kong.Stop()
	require.NoError(t, e.kong.Restart())
	e.eventually(complete)
	require.Equal(t, hash, e.kong.Hash())
}

func TestKongThatIsDownOrStuckDelaysNoOther(t *testing.T) {
	e := newEnv(t)
	down, stuck := e.newKong(gateway.Options{}), e.newKong(gateway.Options{})
	down.Stop()
	waiting, release := e.holdPushes(stuck)
	// A push that waited for the stuck Kong would outlast the test's patience.
	e.start("--kong-admin-url="+down.AdminURL(), "--kong-admin-url="+stuck.AdminURL(), "--proxy-timeout-seconds=600")
	e.eventually(atLeast("the number of stuck pushes", 1, waiting))
	latest := e.flush()

	release()
	require.NoError(t, down.Restart())
	e.eventually(e.answers(request{host: latest, via: down}, 200), e.answers(request{host: latest, via: stuck}, 200))
}

func TestBurstIsCoalesced(t *testing.T) {
	e := newEnv(t)
	e.start("--proxy-timeout-seconds=600")
	posts := e.kong.Posts()
	waiting, release := e.holdPushes(e.kong)

	const changes = 40
	var served []check
	for i := range changes {
		name := fmt.Sprint("app-", i)
		e.apply(tlsSecret(name, e.ca.Issue(name)), ingress{name: name, tlsSecret: name}.yaml())
		served = append(served, e.answers(request{host: name}, 200))
	}
	e.eventually(e.holds(changes), atLeast("the number of pushes in flight", 1, waiting))
	require.EqualValues(t, 1, waiting(), "pushes in flight")

	release()
	e.eventually(served...)
	require.LessOrEqual(t, e.kong.Posts()-posts, changes/8)
}

func TestEmptyClusterStillMakesKongReady(t *testing.T) {
	e := newEnv(t)
	e.start()
	require.NotRegexp(t, "^0*$", e.kong.Hash())
	e.eventually(e.metric("ingress_controller_configuration_push_count", 1, "success=true", "protocol=db-less", "dataplane="+e.kong.AdminURL()))
}

func TestUnsuitableKongIsRefusedAtStartUp(t *testing.T) {
	t.Parallel()
	const override = "--allow-untested-kong"
	for _, tc := range []struct {
		name string
		kong gateway.Options
		args []string
		says string
	}{
		{name: "database with no tag", kong: gateway.Options{Database: true}, args: []string{"--kong-admin-filter-tag="}, says: "must name a tag"},
		{name: "Enterprise", kong: gateway.Options{Pretend: &gateway.Pretence{Edition: "enterprise", Version: "3.9.1.0"}}, says: override},
		{name: "too old", kong: gateway.Options{Pretend: &gateway.Pretence{Version: "3.3.1"}}, says: override},
		{name: "too new", kong: gateway.Options{Pretend: &gateway.Pretence{Version: "3.10.0"}}, says: override},
	} {
		t.Run(tc.name, func(t *testing.T) {
			e := newEnv(t)
			e.kong = e.newKong(tc.kong)
			e.launch(tc.args...)
			e.exitsSaying(tc.says, e.kong.AdminURL())
			require.Zero(t, e.kong.Posts(), "pushes")
		})
	}
	t.Run("untested but allowed", func(t *testing.T) {
		e := newEnv(t)
		e.kong = e.newKong(gateway.Options{Pretend: &gateway.Pretence{Version: "3.10.0"}})
		e.apply(ingress{name: "app"}.yaml())
		e.start(override)
		// Only the stand-in can pretend, and it reaches no backend when those listen for Kong.
		e.eventually(e.configHas(host("app"), true))
	})
}

// exitsSaying requires the controller to fail, with a line that matches all the patterns.
func (e *env) exitsSaying(patterns ...string) {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	var exit *exec.ExitError
	require.ErrorAs(e.t, e.controller.Wait(ctx), &exit)
	e.now(e.logged(patterns...))
}
