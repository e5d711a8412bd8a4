package scenarios_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	gokong "github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/require"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/test/gateway"
)

// The scenarios' requests get the same answers from a database, which is taken from each scenario to the next by its differences.
func TestScenariosWithADatabase(t *testing.T) {
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) {
			w := &databaseWriter{clock: clocktesting.NewFakeClock(time.Now()), flavor: kong.Flavor(flavor)}
			playAll(t, gateway.Options{Flavor: flavor, Database: true, WorkerStateUpdateFrequency: 50 * time.Millisecond}, w.load)
		})
	}
}

// databaseWriter skips the waits of a sync. No request is sent before the end, so none could see what they prevent.
type databaseWriter struct {
	clock  *clocktesting.FakeClock
	flavor kong.Flavor
	syncer *dbsync.Syncer
	loads  int
}

func (w *databaseWriter) load(t *testing.T, g *gateway.Gateway, config declarative.Config) {
	t.Helper()
	client, err := admin.NewClient(g.AdminURL(), http.DefaultClient)
	require.NoError(t, err)
	if w.syncer == nil {
		w.restart(t, client)
	}
	w.sync(t, client, config)

	w.restart(t, client)
	g.ForgetCalls()
	w.sync(t, client, config)
	require.Empty(t, g.Writes(), "the writes of a restart")

	if !g.IsKong() { // On the stand-in a write takes effect at once.
		return
	}
	// The marker is written last. A worker that has its route and its plugin has all the others.
	w.loads++
	host := fmt.Sprint("marker-", w.loads, ".test")
	w.sync(t, client, w.withMarker(config, host))
	require.Eventually(t, func() bool { return statusFor(t, g, host) == http.StatusTeapot }, time.Minute, 10*time.Millisecond)
}

func (w *databaseWriter) restart(t *testing.T, client *admin.Client) {
	t.Helper()
	w.syncer = dbsync.New(dbsync.Options{
		Tags: []string{"ours"}, Concurrency: 4, Settle: time.Minute, Timeout: time.Minute, Clock: w.clock, MayWrite: func() error { return nil },
	})
	require.NoError(t, w.syncer.Read(t.Context(), client))
}

func (w *databaseWriter) sync(t *testing.T, client *admin.Client, config declarative.Config) {
	t.Helper()
	for range 100 {
		outcome := w.syncer.Sync(t.Context(), client, config, func() bool { return false })
		require.NoError(t, outcome.Err)
		require.Empty(t, outcome.Complaints)
		require.Empty(t, outcome.Obstacles)
		if outcome.Next.IsZero() {
			require.Zero(t, outcome.WaitingSince)
			return
		}
		w.clock.Step(max(outcome.Next.Sub(w.clock.Now()), 0))
	}
	t.Fatal("the sync does not come to rest")
}

// withMarker adds a route for a host that goes before any other, and whose first plugin answers 418.
func (w *databaseWriter) withMarker(config declarative.Config, host string) declarative.Config {
	route := &gokong.Route{ID: kong.RouteIDs.For(host), Name: &host}
	if w.flavor == kong.Expressions {
		route.Expression, route.Priority = new(fmt.Sprintf("http.host == %q", host)), new(uint64(1<<46-1))
	} else {
		route.Hosts, route.Paths, route.Methods = gokong.StringSlice(host), gokong.StringSlice("~/marker$"), gokong.StringSlice(http.MethodGet)
	}
	config.Routes = append(slices.Clone(config.Routes), route)
	config.Plugins = append(slices.Clone(config.Plugins), &declarative.Plugin{Route: host, Plugin: gokong.Plugin{
		Name: new("pre-function"), Config: gokong.Configuration{"access": []string{"kong.response.exit(418)"}},
	}})
	return config
}

func statusFor(t *testing.T, g *gateway.Gateway, host string) int {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+g.HTTPAddr()+"/marker", http.NoBody)
	if err != nil {
		return 0
	}
	req.Host = host
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	return resp.StatusCode
}
