package cluster

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

const webhookAndNamed = `
components: [../config/webhook, ../config/named]
secretGenerator:
  - {name: refgate-webhook, namespace: refgate, type: kubernetes.io/tls, files: [tls.crt, tls.key]}
replacements:
  - source: {kind: Secret, name: refgate-webhook, fieldPath: "data.[tls.crt]"}
    targets:
      - select: {kind: ValidatingWebhookConfiguration}
        fieldPaths: [webhooks.*.clientConfig.caBundle]
        options: {create: true}
`

func TestWebhookAndNamedSecrets(t *testing.T) {
	c := connect(t)
	logs := c.followLogs()
	c.install(webhookAndNamed)
	c.waitForRollouts(systemNamespace)

	// With the grants in place before the objects, nothing is ever forbidden.
	c.createAppNamespace()
	c.grant("-f", "testdata/app.yaml", "-n", appNamespace)
	shop := c.deployApp("kong-proxy")
	shop.requireServed()
	shop.rotateKey()

	shop.step("the webhook refuses what Kong would", func(a *app) {
		_, err := a.tryKubectl(`
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit}
plugin: rate-limiting
config: {minute: many}`, "apply", "-n", appNamespace, "-f", "-")
		require.ErrorContains(a.t, err, "denied the request")
		assert.ErrorContains(a.t, err, "config.minute")
	})
	shop.step("nothing is logged or reported as wrong", func(a *app) { a.requireHealthy(logs) })
	shop.step("a new Secret is served once it is granted", func(a *app) {
		a.apply(`
apiVersion: v1
kind: Secret
metadata: {name: bob-key, labels: {konghq.com/credential: key-auth}}
stringData: {key: bob}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: bob, annotations: {kubernetes.io/ingress.class: kong}}
username: bob
credentials: [bob-key]`)
		a.eventually(func(t *assert.CollectT) {
			events, err := a.tryKubectl("", "get", "events", "-n", appNamespace, "--field-selector=involvedObject.name=bob")
			require.NoError(t, err)
			assert.Contains(t, events, "refgate rbac")
		})
		a.waitForStatus(a.withKey("bob"), http.StatusUnauthorized)
		a.grant("-A", "--context", *contextName)
		a.waitForStatus(a.withKey("bob"), http.StatusOK)
	})
}

// grant applies the output of `refgate rbac`.
func (c *cluster) grant(args ...string) {
	binary, err := sandbox.Binary()
	require.NoError(c.t, err)
	roles, err := run(binary, "", append([]string{"rbac"}, args...)...)
	require.NoError(c.t, err)
	_, err = c.tryKubectl(roles, "apply", "-f", "-")
	require.NoError(c.t, err)
}
