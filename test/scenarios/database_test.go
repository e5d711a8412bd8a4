package scenarios_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	gokong "github.com/kong/go-kong/kong"
	"github.com/stretchr/testify/require"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/test/gateway"
)

// The scenarios' requests get the same answers from a database, which is taken from each scenario to the next by its differences.
func TestScenariosWithADatabase(t *testing.T) {
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) {
			w := &databaseWriter{clock: clocktesting.NewFakeClock(time.Now()), flavor: kong.Flavor(flavor)}
			playAll(t, gateway.Options{
				Flavor: flavor, Database: true, Listeners: []gateway.Listener{{Kind: gateway.TCP, Port: markerPort}},
				DBUpdateFrequency: 50 * time.Millisecond, WorkerStateUpdateFrequency: 50 * time.Millisecond,
			}, w.load)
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
	// The markers are written last. A worker that has those has all the rest.
	w.loads++
	marker := fmt.Sprint("marker-", w.loads, ".test")
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "is ", marker) }))
	defer backend.Close()
	w.sync(t, client, w.withMarkers(config, marker, backend.Listener.Addr().String()))
	for kind, addr := range map[string]string{"requests": g.HTTPAddr(), "streams": g.Addr(gateway.TCP, markerPort)} {
		hasMarker := func() bool { return strings.Contains(ask(addr, marker), "is "+marker) }
		require.Eventually(t, hasMarker, 20*time.Second, 10*time.Millisecond, kind)
	}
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

const markerPort = 9876

// withMarkers adds a route for requests to a host, and one for streams. A plugin answers for the first, and a backend for the second.
func (w *databaseWriter) withMarkers(config declarative.Config, host, backend string) declarative.Config {
	request := &gokong.Route{Name: &host}
	stream := &gokong.Route{Name: new("stream-" + host), Protocols: gokong.StringSlice("tcp")}
	if w.flavor == kong.Expressions {
		request.Expression, stream.Expression = new(fmt.Sprintf("http.host == %q", host)), new(fmt.Sprint("net.dst.port == ", markerPort))
		request.Priority, stream.Priority = new(uint64(model.MaxPriority)), new(uint64(model.MaxPriority))
	} else {
		request.Hosts, request.Paths = gokong.StringSlice(host), gokong.StringSlice("~/marker$")
		stream.Destinations = []*gokong.CIDRPort{{Port: new(markerPort)}}
	}
	config.Routes = append(slices.Clone(config.Routes), request)
	config.Plugins = append(slices.Clone(config.Plugins), &declarative.Plugin{Route: host, Plugin: gokong.Plugin{
		Name: new("pre-function"), Config: gokong.Configuration{"access": []string{"kong.response.exit(200, 'is " + host + "')"}},
	}})
	config.Services = append(slices.Clone(config.Services), &declarative.Service{
		Service: gokong.Service{Name: &host, Host: &host, Protocol: new("tcp")}, Routes: []*gokong.Route{stream},
	})
	config.Upstreams = append(slices.Clone(config.Upstreams), &declarative.Upstream{
		Upstream: gokong.Upstream{Name: &host}, Targets: []gokong.Target{{Target: &backend}},
	})
	return config
}

// ask sends a request for a marker, and returns whatever comes back.
func ask(addr, host string) string {
	conn, err := net.Dial("tcp", addr)
	if err != nil {
		return ""
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	fmt.Fprintf(conn, "GET /marker HTTP/1.0\r\nHost: %s\r\n\r\n", host)
	answer, _ := io.ReadAll(conn)
	return string(answer)
}
