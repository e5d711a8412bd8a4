package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/refgate/refgate/test/cluster/workload"
	"github.com/refgate/refgate/test/sandbox"
)

// The host and the key are those of testdata/app.yaml.
const appHost, loadKey = "shop.example.com", "load"

// app is testdata/app.yaml, running.
type app struct {
	*cluster
	// proxyIP is that of Kong's Service.
	proxyIP     string
	certificate *sandbox.KeyPair
}

func (c *cluster) createAppNamespace() {
	c.kubectl("create", "namespace", appNamespace)
	c.t.Cleanup(func() { c.kubectl("delete", "namespace", appNamespace) })
	c.kubectl("wait", "--for=create", "-n", appNamespace, "serviceaccount/default")
}

// deployApp starts the application and its client. It does not wait for Kong to serve it.
func (c *cluster) deployApp(proxyService string) *app {
	service, err := c.core.Services(systemNamespace).Get(c.t.Context(), proxyService, metav1.GetOptions{})
	require.NoError(c.t, err)
	a := &app{cluster: c, proxyIP: service.Spec.ClusterIP, certificate: sandbox.NewCA("test").Issue(appHost)}

	c.apply(a.certificate.Secret("shop-tls"))
	c.apply(aliceKey("first"))
	// KIC's webhook refuses a consumer whose Secret it has not seen yet.
	c.eventually(func(t *assert.CollectT) {
		_, err := c.tryKubectl("", "apply", "-n", appNamespace, "-f", "testdata/app.yaml")
		assert.NoError(t, err)
	})
	c.waitForRollouts(appNamespace)
	c.kubectl("wait", "--for=condition=Ready", "-n", appNamespace, "pod/client", rolloutTimeout)
	return a
}

func aliceKey(key string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: alice-key, labels: {konghq.com/credential: key-auth}}
stringData: {key: %q}`, key)
}

// withKey returns a request for the application, through Kong's Service.
func (a *app) withKey(key string) workload.Request {
	return workload.Request{URL: "http://" + net.JoinHostPort(a.proxyIP, "80"), Host: appHost, APIKey: key}
}

// callClient calls the API of the client's Pod, through the API server.
func (a *app) callClient(method, path string, request workload.Request) ([]byte, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	return a.core.RESTClient().Verb(method).Namespace(appNamespace).Resource("pods").Name("client:8081").
		SubResource("proxy").Suffix(path).Body(body).DoRaw(context.Background())
}

func (a *app) send(t require.TestingT, request workload.Request) (answer workload.Answer) {
	body, err := a.callClient(http.MethodPost, "request", request)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(body, &answer))
	return answer
}

// waitForStatus waits until a request gets a status many times in a row, and so from each Kong behind the Service.
func (a *app) waitForStatus(request workload.Request, status int) {
	a.t.Helper()
	a.eventually(func(t *assert.CollectT) {
		for range 20 {
			answer := a.send(t, request)
			require.Equal(t, status, answer.Status, answer.Body)
		}
	})
}

// requireServed waits until Kong serves the application with its plugin and its certificate.
func (a *app) requireServed() {
	a.t.Helper()
	a.waitForStatus(a.withKey(loadKey), http.StatusOK)
	a.waitForStatus(a.withKey(""), http.StatusUnauthorized)
	secure := a.withKey(loadKey)
	secure.URL = "https://" + net.JoinHostPort(a.proxyIP, "443")
	a.eventually(func(t *assert.CollectT) {
		answer := a.send(t, secure)
		assert.Equal(t, http.StatusOK, answer.Status, answer.Body)
		assert.Equal(t, a.certificate.Cert.SerialNumber.String(), answer.Certificate)
	})
}

// rotateKey gives Alice a new key, and returns it once Kong takes it. That shows that a controller is at work.
func (a *app) rotateKey() string {
	a.t.Helper()
	key := rand.String(12)
	a.apply(aliceKey(key))
	a.waitForStatus(a.withKey(key), http.StatusOK)
	return key
}

// underLoad requires that no request fails while something is done, or just after.
func (a *app) underLoad(do func()) {
	a.t.Helper()
	report := func(t require.TestingT, method string) (report workload.Report) {
		body, err := a.callClient(method, "load", workload.Request{})
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(body, &report))
		return report
	}
	waitForMoreRequests := func() {
		before := report(a.t, http.MethodGet).Sent
		a.eventually(func(t *assert.CollectT) { assert.Greater(t, report(t, http.MethodGet).Sent, before+100) })
	}
	_, err := a.callClient(http.MethodPost, "load", a.withKey(loadKey))
	require.NoError(a.t, err)
	waitForMoreRequests()
	do()
	waitForMoreRequests()

	final := report(a.t, http.MethodDelete)
	a.t.Logf("%d of %d requests failed", final.Failed, final.Sent)
	assert.Zero(a.t, final.Failed, "the first: %q", final.Examples)
}
