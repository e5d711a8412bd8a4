package e2e

import (
	"crypto/tls"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// These tests need what the stand-in lacks: nodes that lag, hybrid mode, tokens, and a database that can go down.

func TestNoNodeServesAGuardedRouteWithoutAKey(t *testing.T) {
	skipUnlessKong(t)
	t.Parallel()
	slow := gateway.Options{DBUpdateFrequency: time.Second, WorkerStateUpdateFrequency: time.Second}
	t.Run("two nodes", func(t *testing.T) {
		e := newDatabaseEnv(t, slow)
		second, err := e.kong.AddNode()
		require.NoError(t, err)
		t.Cleanup(second.Stop)
		editGuardedRoutes(e, e.kong, second)
	})
	t.Run("hybrid", func(t *testing.T) {
		opts := slow
		opts.Hybrid = true
		e := newDatabaseEnv(t, opts)
		editGuardedRoutes(e, e.kong)
	})
}

// editGuardedRoutes creates, edits and deletes routes under continuous requests, and kills the controller after every few writes.
func editGuardedRoutes(e *env, nodes ...*gateway.Gateway) {
	useGatewayClass(e)
	e.apply(plugin("guard", "key-auth"), plugin("other", "key-auth", "config: {hide_credentials: true}"))
	e.apply(apiKey("key", "open-sesame"), consumer("ali", "key"), gatewayWith("edge", httpListener))
	e.apply(service("blue", e.echo, nil), service("green", e.echo, fields{"konghq.com/plugins": "guard"}))
	e.apply(manyHosts("crowd", "echo", "guard")) // With so many plugins, a worker takes requests while it rebuilds.
	e.launch("--force-leader-election=disabled") // A killed leader would keep its Lease for 15 s.
	onEach := func(r request, status int) (checks check) {
		var each []check
		for _, r.via = range nodes {
			each = append(each, e.answers(r, status))
		}
		return all(each...)
	}
	e.eventually(onEach(request{host: "crowd-399"}, 401))

	own, admin, shop := request{host: "own", fresh: true}, request{host: "app", path: "/admin", fresh: true}, request{host: "app", path: "/shop"}
	keyed := func(r request) request { r.key = "open-sesame"; return r }
	var keyless []request
	for _, node := range nodes {
		for _, r := range []request{own, admin} {
			r.via = node
			keyless = append(keyless, r)
		}
	}
	var mu sync.Mutex
	writes := 0
	e.kong.InterceptAdmin(sandbox.Fault(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			next.ServeHTTP(w, r)
			writes++
			if writes%3 == 0 {
				assert.NoError(e.t, e.controller.Restart())
			}
		})
	}).When(gateway.IsWrite))
	reaches := func(checks ...check) { e.eventually(all(checks...), e.isAtRest()) }

	e.onlyAnswers(keyless, []int{401, 404, 503}, func() {
		e.apply(ingress{name: "own", service: "blue", plugins: "guard"}.yaml(), routeWith(openRule("/"), guardedRule("/admin")))
		reaches(onEach(keyed(own), 200), onEach(keyed(admin), 200), onEach(shop, 200))

		// The guard moves from the route to its new Service, and the rules change places.
		e.apply(ingress{name: "own", service: "green"}.yaml(), routeWith(guardedRule("/admin"), openRule("/shop")))
		reaches(onEach(request{host: "app"}, 404), e.hasEntities("/plugins", 402), onEach(keyed(own), 200), onEach(keyed(admin), 200))

		// The guard moves to a broader rule, and back.
		e.apply(ingress{name: "own", service: "blue", plugins: "other"}.yaml(), routeWith(guardedRule("/")))
		reaches(onEach(shop, 401), onEach(keyed(own), 200))
		e.apply(routeWith(openRule("/"), guardedRule("/admin")))
		reaches(onEach(shop, 200), onEach(keyed(admin), 200))

		e.delete(ingress{name: "own"}.yaml(), routeWith())
		reaches(onEach(keyed(own), 404), onEach(keyed(admin), 404), e.hasEntities("/plugins", 400))
	})
	e.kong.InterceptAdmin(nil)
	mu.Lock()
	defer mu.Unlock()
	assert.Greater(e.t, writes, 30, "a third of them ended the controller")
}

func TestOAuth2TokenCanBeHadAndUsed(t *testing.T) {
	skipUnlessKong(t)
	e := newDatabaseEnv(t, gateway.Options{})
	oauth2 := func(lifetime string) string {
		return plugin("oauth2", "oauth2", "config: {enable_client_credentials: true, token_expiration: "+lifetime+"}")
	}
	client := credential("client", "oauth2", fields{"name": "app", "client_id": "app", "client_secret": "hushed", "hash_secret": "true"})
	e.apply(oauth2("3600"), client, consumer("ali", "client"), ingress{name: "app", plugins: "oauth2"}.yaml())
	e.launch()
	e.eventually(e.answers(request{host: "app"}, 401))

	form := url.Values{"grant_type": {"client_credentials"}, "client_id": {"app"}, "client_secret": {"hushed"}}
	req, err := http.NewRequest(http.MethodPost, "https://"+e.kong.HTTPSAddr()+"/oauth2/token", strings.NewReader(form.Encode()))
	require.NoError(t, err)
	req.Host = host("app")
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := (&http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}).RoundTrip(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	var token struct {
		Value string `json:"access_token"`
	}
	require.NoError(t, json.NewDecoder(resp.Body).Decode(&token))
	bearer := request{host: "app", header: fields{"Authorization": "Bearer " + token.Value}}
	e.now(e.answers(bearer, 200))

	var before, after struct {
		Config struct {
			ProvisionKey string `json:"provision_key"`
			Lifetime     int    `json:"token_expiration"`
		}
	}
	path := "/plugins/" + e.entities("/plugins")[0].ID
	require.NoError(t, e.callAdmin(http.MethodGet, path, "", &before))
	e.restart(func() { e.apply(oauth2("7200")) })
	e.eventually(equal("the lifetime", 7200, func() (int, error) {
		err := e.callAdmin(http.MethodGet, path, "", &after)
		return after.Config.Lifetime, err
	}))
	assert.NotEmpty(t, before.Config.ProvisionKey)
	assert.Equal(t, before.Config.ProvisionKey, after.Config.ProvisionKey)
	e.now(e.answers(bearer, 200))

	e.delete(client)
	e.eventually(e.answers(bearer, 401))
}

func TestChangesArriveOnceTheDatabaseIsBack(t *testing.T) {
	skipUnlessKong(t)
	e := newDatabaseEnv(t, gateway.Options{})
	e.launch()
	e.flush()
	require.NoError(t, e.kong.StopDatabase())
	e.apply(plugin("guard", "key-auth"), ingress{name: "app", plugins: "guard"}.yaml())
	e.eventually(e.logged("does not have the current config"))
	require.NoError(t, e.kong.StartDatabase())
	e.eventually(e.answers(request{host: "app"}, 401), e.logged("has the current config again"))
	e.now(e.notWarned("Ingress/app"), e.notWarned("KongPlugin/guard"))
}

func TestAnotherNodeTakesTheWritesWhenOneStops(t *testing.T) {
	skipUnlessKong(t)
	e := newDatabaseEnv(t, gateway.Options{})
	first := e.kong
	second, err := first.AddNode()
	require.NoError(t, err)
	t.Cleanup(second.Stop)
	e.launch("--kong-admin-url=" + second.AdminURL())
	e.flush()
	writer, other := first, second
	if len(second.Writes()) > 0 {
		writer, other = second, first
	}
	assert.Empty(t, other.Writes())
	writer.StopNode()
	e.kong = other
	assert.Equal(t, []string{"POST routes"}, e.writesOf(func() { e.flush() }))
}
