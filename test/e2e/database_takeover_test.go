package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// inventory returns the collection and the ID of each entity in the database.
func (e *env) inventory() []string {
	paths := []string{
		"/services", "/routes", "/upstreams", "/plugins", "/consumers", "/certificates", "/snis", "/ca_certificates",
		"/key-auths", "/basic-auths", "/hmac-auths", "/jwts", "/acls",
	}
	for _, upstream := range e.entities("/upstreams") {
		paths = append(paths, "/upstreams/"+upstream.ID+"/targets")
	}
	found := map[string]bool{}
	for _, path := range paths {
		for _, entity := range e.entities(path) {
			found[path+"/"+entity.ID] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func TestDatabaseIsTakenOverFromKICAndHandedBack(t *testing.T) {
	skipUnlessKong(t)
	kic := kicBinary(t)
	e := newClusterEnv(t, sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"),
		sandbox.Path("test", "bench", "testdata", "kongconsumergroups.yaml"))
	e.useDatabase(gateway.Options{})
	pair := e.ca.Issue(host("app"))
	e.apply(
		plugin("guard", "key-auth"), plugin("members", "acl", "config: {allow: [members]}"),
		plugin("limit", "rate-limiting", "config: {minute: 1000000, policy: local}"), clusterPlugin("id", "correlation-id", true),
		apiKey("key", "open-sesame"), credential("group", "acl", fields{"group": "members"}),
		credential("password", "basic-auth", fields{"username": "ali", "password": "hunter2"}),
		credential("token", "jwt", fields{"key": "ali", "secret": "hushed", "algorithm": "HS256"}),
		credential("signature", "hmac-auth", fields{"username": "ali", "secret": "hushed"}),
		consumer("ali", "key", "group", "password", "token", "signature"), tlsSecret("tls", pair),
		labelled("Secret", "ca", caLabel, caData("ca", e.ca)),
		service("limited", e.echo, fields{"konghq.com/plugins": "limit"}),
		ingress{name: "app", plugins: "guard, members", tlsSecret: "tls"}.yaml(), ingress{name: "open", service: "limited"}.yaml(),
	)
	keyed, theirKey := request{host: "app", key: "open-sesame"}, request{host: "app", key: "by-hand"}
	stopKIC := e.startKIC(kic)
	e.eventually(e.answers(keyed, 200), e.answers(request{host: "open"}, 200))
	kicsFlush := e.flush() // Its first sync is over.

	theirService := e.createEntity("/services", fmt.Sprintf(`{"name": "theirs", "url": "http://%s:%d"}`, e.echo.IP, sandbox.EchoPort))
	e.createEntity("/routes", fmt.Sprintf(`{"hosts": [%q], "service": {"id": %q}}`, host("theirs"), theirService.ID))
	e.createEntity("/key-auths", fmt.Sprintf(`{"key": "by-hand", "consumer": {"id": %q}}`, e.entities("/consumers")[0].ID))
	e.eventually(e.answers(request{host: "theirs"}, 200), e.answers(theirKey, 200))
	before := e.inventory()

	e.onlyAnswersEach([]allowance{
		{keyed, []int{200}}, {theirKey, []int{200}}, {request{host: "app"}, []int{401}},
		{request{host: "open"}, []int{200}}, {request{host: "theirs"}, []int{200}}, {request{host: kicsFlush}, []int{200}},
	}, func() {
		stopKIC()
		var ourFlush string
		writes := e.writesOf(func() {
			e.launch()
			ourFlush = e.flush()
		})
		t.Log("the writes of the takeover:", writes)
		isUpdate := func(write string) bool {
			return strings.HasPrefix(write, http.MethodPut) || strings.HasPrefix(write, http.MethodPatch)
		}
		assert.Equal(t, []string{"POST routes"}, slices.DeleteFunc(writes, isUpdate), "that one is the flush")
		e.now(e.presents("app", pair))

		require.NoError(t, e.controller.Stop())
		e.delete(ingress{name: ourFlush}.yaml())
		e.startKIC(kic)
		e.eventually(e.answers(request{host: ourFlush}, 404), e.presents("app", pair))
	})
	assert.Equal(t, before, e.inventory())
}
