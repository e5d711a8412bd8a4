package gateway_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

const routePath = "/routes/5d0f6c3e-7b0a-4c53-9d55-0d6f2f1a9c01"

func needKong(t *testing.T) {
	t.Helper()
	if sandbox.KongCommand() == "" {
		t.Skip("the stand-in has no PostgreSQL")
	}
}

// putRoute writes a route that has no service, and returns the Admin API's status.
func putRoute(t *testing.T, adminURL, path string) int {
	t.Helper()
	body := fmt.Sprintf(`{"name": "one", "paths": [%q]}`, path)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, adminURL+routePath, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// awaitRoute waits for the 503 with which a route that has no service answers.
func awaitRoute(t *testing.T, g *gateway.Gateway, path string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		response, err := http.Get("http://" + g.HTTPAddr() + path)
		require.NoError(c, err)
		defer response.Body.Close()
		assert.Equal(c, http.StatusServiceUnavailable, response.StatusCode)
	}, time.Minute, 20*time.Millisecond)
}

func TestADatabaseOutlivesItsNodeButNotItsGateway(t *testing.T) {
	needKong(t)
	g := start(t, gateway.Options{Database: true})
	require.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), "/a"))
	awaitRoute(t, g, "/a")

	g.StopNode()
	require.NoError(t, g.Restart())
	assert.Equal(t, http.StatusOK, statusOf(t, g.AdminURL()+routePath))

	g.Stop()
	require.NoError(t, g.Restart())
	assert.Equal(t, http.StatusNotFound, statusOf(t, g.AdminURL()+routePath))
}

func TestASecondNodeServesWhatTheFirstWasGiven(t *testing.T) {
	needKong(t)
	g := start(t, gateway.Options{Database: true})
	node, err := g.AddNode()
	require.NoError(t, err)
	t.Cleanup(node.Stop)
	require.NotEqual(t, g.HTTPAddr(), node.HTTPAddr())

	require.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), "/a"))
	awaitRoute(t, node, "/a")
	node.Stop()
	assert.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), "/b"), "the database stays with the first node")
}

func TestADataPlaneServesWhatItsControlPlaneWasGiven(t *testing.T) {
	needKong(t)
	g := start(t, gateway.Options{Hybrid: true})
	require.Equal(t, http.StatusOK, statusOf(t, g.AdminURL()+"/clustering/data-planes"), "only a control plane has this path")
	for _, path := range []string{"/a", "/b"} {
		require.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), path))
		awaitRoute(t, g, path)
	}
}

func TestPostgresStopsAndStartsUnderKong(t *testing.T) {
	needKong(t)
	g := start(t, gateway.Options{Database: true})
	require.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), "/a"))

	require.NoError(t, g.StopDatabase())
	assert.Equal(t, http.StatusInternalServerError, putRoute(t, g.AdminURL(), "/b"))
	assert.Equal(t, http.StatusOK, statusOf(t, g.AdminURL()+"/status"), "the probes of config/postgres rely on this")
	require.NoError(t, g.StartDatabase())
	assert.Equal(t, http.StatusOK, statusOf(t, g.AdminURL()+routePath))
	require.Equal(t, http.StatusOK, putRoute(t, g.AdminURL(), "/c"))
	awaitRoute(t, g, "/c")
}

func TestTheStandInHasNoNodesAndNoPostgres(t *testing.T) {
	t.Setenv("KONG", "")
	_, err := gateway.New(gateway.Options{Hybrid: true})
	require.ErrorContains(t, err, "takes Kong itself")
	g := start(t, gateway.Options{Database: true})
	_, err = g.AddNode()
	require.ErrorContains(t, err, "has no PostgreSQL")
	assert.ErrorContains(t, g.StopDatabase(), "has no PostgreSQL")
}

func TestCallsAreListedAndChosenOnesFail(t *testing.T) {
	g := start(t, gateway.Options{Database: true})
	g.InterceptAdmin(sandbox.Fail(http.StatusBadGateway).When(sandbox.IsCall(http.MethodPut, "/routes/")))
	assert.Equal(t, http.StatusBadGateway, putRoute(t, g.AdminURL(), "/a"))
	assert.Equal(t, http.StatusOK, statusOf(t, g.AdminURL()+"/status?size=1"))
	assert.Equal(t, http.StatusNotFound, statusOf(t, g.DirectAdminURL()+routePath), "the failed write did not get through")

	calls := g.Calls()
	require.Len(t, calls, 2)
	assert.Equal(t, "GET /status", calls[1].String())
	assert.Equal(t, "size=1", calls[1].Query)
	assert.Equal(t, []string{"PUT " + routePath}, g.Writes())
	g.ForgetCalls()
	assert.Empty(t, g.Calls())
}
