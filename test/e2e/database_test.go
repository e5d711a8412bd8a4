package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// newDatabaseEnv is like newEnv, with a gateway that has a database, and a Lease of the test's own.
func newDatabaseEnv(t *testing.T, opts gateway.Options) *env {
	e := newEnv(t)
	e.useDatabase(opts)
	return e
}

func (e *env) useDatabase(opts gateway.Options) {
	opts.Database = true
	e.kong.Stop()
	e.kong = e.newKong(opts)
	e.flags = append(e.flags, "--election-id="+e.ns)
}

func skipUnlessKong(t *testing.T) {
	t.Helper()
	if sandbox.KongCommand() == "" {
		t.Skip("it takes Kong itself")
	}
}

// kongEntity is as much of an entity as the tests look at.
type kongEntity struct {
	ID, Name string
	Tags     []string
}

// callAdmin calls the Admin API as someone other than the controller, and decodes the answer unless into is nil.
func (e *env) callAdmin(method, path, body string, into any) error {
	req, err := http.NewRequest(method, e.kong.DirectAdminURL()+path, strings.NewReader(e.expand(body)))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	switch {
	case resp.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %d %s", method, path, resp.StatusCode, answer)
	case into == nil:
		return err
	}
	return json.Unmarshal(answer, into)
}

func (e *env) createEntity(collection, body string) (created kongEntity) {
	e.t.Helper()
	require.NoError(e.t, e.callAdmin(http.MethodPost, collection, body, &created))
	return created
}

func (e *env) entities(collection string) []kongEntity {
	e.t.Helper()
	var page struct{ Data []kongEntity }
	require.NoError(e.t, e.callAdmin(http.MethodGet, collection+"?size=1000", "", &page))
	return page.Data
}

func (e *env) hasEntities(collection string, want int) check {
	return equal("the number of "+collection, want, func() (int, error) { return len(e.entities(collection)), nil })
}

// isAtRest checks that no route is parked or on a detour.
func (e *env) isAtRest() check {
	return func() error {
		var routes, services json.RawMessage
		err := all(
			func() error { return e.callAdmin(http.MethodGet, "/routes?size=1000", "", &routes) },
			func() error { return e.callAdmin(http.MethodGet, "/services?size=1000", "", &services) },
		)()
		for _, sign := range []string{"~next", `\\b\\B`, "parked"} {
			if strings.Contains(string(routes)+string(services), sign) {
				return fmt.Errorf("a route or service has %q", sign)
			}
		}
		return err
	}
}

// writesOf returns the controller's writes while something happens, each as its method and collection.
func (e *env) writesOf(during func()) (writes []string) {
	e.kong.ForgetCalls()
	during()
	for _, write := range e.kong.Writes() {
		method, path, _ := strings.Cut(write, " ")
		segments := strings.Split(path, "/")
		writes = append(writes, method+" "+segments[1+(len(segments)-2)/2*2])
	}
	return writes
}

func TestDatabaseGetsOnlyWhatChanged(t *testing.T) {
	e := newDatabaseEnv(t, gateway.Options{})
	pair, keyed := e.ca.Issue(host("app")), request{host: "app", key: "open-sesame"}
	ali := consumer("ali", "key", "password", "client")
	e.apply(
		plugin("guard", "key-auth"), plugin("limit", "rate-limiting", "config: {minute: 100000, policy: local}"),
		apiKey("key", "open-sesame"), credential("password", "basic-auth", fields{"username": "ali", "password": "hunter2"}),
		credential("client", "oauth2", fields{"name": "app", "client_id": "app", "client_secret": "hushed", "hash_secret": "true"}),
		ali, tlsSecret("tls", pair), ingress{name: "app", plugins: "guard, limit", tlsSecret: "tls"}.yaml(),
	)
	e.launch()
	e.eventually(e.answers(keyed, 200), e.answers(request{host: "app"}, 401), e.presents("app", pair), e.programmed(ali, metav1.ConditionTrue))
	e.now(e.logged("starting again with leader election"), e.logged("now the leader"))

	moved := e.newEcho(sandbox.EchoOptions{Name: "moved"})
	e.runSteps([]step{
		{"the metrics have KIC's protocol", func(e *env) {
			pushes, err := e.scrape("ingress_controller_configuration_push_count", "success=true", "protocol=deck")
			require.NoError(e.t, err)
			assert.Positive(e.t, pushes)
		}},
		{"an endpoint", func(e *env) {
			writes := e.writesOf(func() {
				e.apply(moved.EndpointSlice("echo"))
				e.eventually(e.arrives(keyed, backendName, "moved"), atLeast("writes", 2, func() int { return len(e.kong.Writes()) }))
			})
			assert.Equal(e.t, []string{"POST targets", "DELETE targets"}, writes)
		}},
		{"a certificate", func(e *env) {
			renewed := e.ca.Issue(host("app"))
			writes := e.writesOf(func() {
				e.apply(tlsSecret("tls", renewed))
				e.eventually(e.presents("app", renewed))
			})
			assert.Equal(e.t, []string{"PATCH certificates"}, writes)
		}},
		{"a restart", func(e *env) {
			writes := e.writesOf(func() {
				e.restart()
				e.flush()
			})
			assert.Equal(e.t, []string{"POST routes"}, writes, "that one is the flush")
		}},
		{"a revocation", func(e *env) {
			e.delete(apiKey("key", "open-sesame"))
			e.eventually(e.answers(keyed, 401))
		}},
	})
	for _, value := range []string{"open-sesame", "hunter2", "hushed"} {
		assert.NotContains(t, e.controller.Log(), value)
		assert.False(t, slices.ContainsFunc(e.kong.Calls(), func(c gateway.Call) bool { return strings.Contains(c.Path+c.Query, value) }))
	}
}

func TestDatabaseKeepsOthersEntitiesAndUndoesEditsOfOurs(t *testing.T) {
	e := newDatabaseEnv(t, gateway.Options{})
	taken := e.createEntity("/consumers", `{"username": "taken"}`)
	theirCA := e.createEntity("/ca_certificates", fmt.Sprintf(`{"cert": %q, "tags": ["mine"]}`, e.ca.CertPEM))
	theirs := e.ca.Issue(host("secure"))
	e.createEntity("/certificates", fmt.Sprintf(`{"cert": %q, "key": %q, "snis": [%q]}`, theirs.CertPEM, theirs.KeyPEM, host("secure")))
	secure := docs(tlsSecret("tls", e.ca.Issue(host("secure"))), ingress{name: "secure", tlsSecret: "tls"}.yaml())
	app, claimant := ingress{name: "app", plugins: "guard"}.yaml(), consumer("taken", "key")
	e.apply(plugin("guard", "key-auth"), apiKey("key", "open-sesame"), claimant, app, secure)
	e.launch("--kong-admin-filter-tag=mine", "--skip-ca-certificates", "--enable-reverse-sync")
	e.eventually(e.answers(request{host: "app"}, 401), e.programmed(claimant, metav1.ConditionFalse, "not tagged mine"))
	e.now(e.answers(request{host: "app", key: "open-sesame"}, 401))
	assert.Equal(t, []kongEntity{taken}, e.entities("/consumers"))

	e.eventually(e.warned("Ingress/secure", "sni secure.example.com", "not tagged mine"))
	e.delete(secure)
	e.eventually(e.hasEntities("/certificates", 1), e.hasEntities("/routes", 1), e.presents("secure", theirs))

	guard := e.entities("/plugins")[0]
	require.NoError(t, e.callAdmin(http.MethodDelete, "/plugins/"+guard.ID, "", nil))
	e.eventually(e.hasEntities("/plugins", 1), e.answers(request{host: "app"}, 401))

	theirPlugin := e.createEntity("/plugins", fmt.Sprintf(`{"name": "cors", "route": {"id": %q}}`, e.entities("/routes")[0].ID))
	e.delete(app)
	e.eventually(e.answers(request{host: "app"}, 404), e.logged("left in Kong's database"), e.hasEntities("/services", 0))
	assert.Contains(t, e.entities("/plugins"), theirPlugin)
	assert.Equal(t, []kongEntity{theirCA}, e.entities("/ca_certificates"))

	require.NoError(t, e.callAdmin(http.MethodDelete, "/consumers/"+taken.ID, "", nil))
	e.eventually(e.programmed(claimant, metav1.ConditionTrue), e.hasEntities("/key-auths", 1))
}

func TestDatabaseRefusalHarmsOnlyItsObject(t *testing.T) {
	e := newDatabaseEnv(t, gateway.Options{})
	limit := func(config string) string { return plugin("limit", "rate-limiting", "config: "+config) }
	e.apply(limit("{minute: 100000, policy: local}"), ingress{name: "app", plugins: "limit"}.yaml())
	e.apply(plugin("bad", "key-auth", "config: {nonsense: 1}"), ingress{name: "broken", plugins: "bad"}.yaml())
	e.launch()
	e.eventually(e.answers(request{host: "app"}, 200), e.answers(request{host: "broken"}, 503), e.warned("KongPlugin/bad", "refused by Kong", "unknown field"))

	e.onlyAnswers([]request{{host: "app"}}, []int{200}, func() {
		e.apply(limit("{minute: many}"))
		e.eventually(e.warned("KongPlugin/limit", "refused by Kong", "minute"))
		e.flush()
	})
}

func TestDatabaseFailuresAreNobodysFault(t *testing.T) {
	e := newDatabaseEnv(t, gateway.Options{})
	e.apply(ingress{name: "old"}.yaml())
	e.launch()
	e.eventually(e.answers(request{host: "old"}, 200))

	e.kong.InterceptAdmin(sandbox.Fail(500).When(gateway.IsWrite))
	e.kong.ForgetCalls()
	e.apply(plugin("guard", "key-auth"), ingress{name: "new", plugins: "guard"}.yaml())
	e.eventually(atLeast("tries", 5, func() int { return len(e.kong.Writes()) }), e.logged("does not have the current config"))
	e.kong.InterceptAdmin(nil)
	e.eventually(e.answers(request{host: "new"}, 401))
	e.now(e.notWarned("Ingress/new"), e.notWarned("KongPlugin/guard"))

	// Without the list of plugins, nothing is known well enough to be deleted.
	e.kong.InterceptAdmin(sandbox.Fail(500).When(sandbox.IsCall(http.MethodGet, "/plugins")))
	writes := e.writesOf(func() {
		e.restart(func() { e.delete(ingress{name: "old"}.yaml()) }, e.kong.ForgetCalls)
		e.eventually(atLeast("lists", 3, func() int {
			return len(slices.DeleteFunc(e.kong.Calls(), func(c gateway.Call) bool { return c.Path != "/plugins" }))
		}))
	})
	assert.Empty(t, writes)
	e.kong.InterceptAdmin(nil)
	e.eventually(e.answers(request{host: "old"}, 404))
}

func TestOnlyTheLeaderWritesToADatabase(t *testing.T) {
	e := newDatabaseEnv(t, gateway.Options{})
	e.launch()
	e.flush()
	standby := e.replica()
	standby.launch()
	e.eventually(standby.logged("Standing by"))
	assert.Equal(t, []string{"POST routes"}, e.writesOf(func() { e.flush() }))
	require.NoError(t, e.controller.Stop())
	assert.Equal(t, []string{"POST routes"}, e.writesOf(func() { e.flush() }))
}
