package cluster

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/util/rand"
)

var postgresImage = flag.String("postgres-image", "", "An image of PostgreSQL that takes the variables of the official one.")

func TestPostgreSQL(t *testing.T) {
	if *postgresImage == "" {
		t.Skip("needs POSTGRES_IMAGE")
	}
	c := connect(t)
	logs := c.followLogs()
	c.createAppNamespace()
	password := rand.String(16)
	host := c.deployPostgres(password)
	c.install("components: [../config/postgres]")
	c.kubectl("create", "secret", "generic", "kong-postgres", "-n", systemNamespace, "--from-literal=host="+host,
		"--from-literal=port=5432", "--from-literal=database=kong", "--from-literal=user=kong", "--from-literal=password="+password)
	c.waitForRollouts(systemNamespace)
	shop := c.deployApp("kong-proxy")
	shop.requireServed()

	shop.step("Refgate and Kong restart", func(a *app) {
		a.underLoad(func() {
			a.kubectl("rollout", "restart", "deployments", "-n", systemNamespace)
			a.waitForRollouts(systemNamespace)
			a.rotateKey()
		})
	})
	shop.step("nothing is logged as wrong", func(a *app) {
		a.requireRefgateIsFine(logs)
		// Kong hears of a new upstream's targets at once, and makes its balancer, with those targets, only on a timer.
		for _, line := range logs.matching(kong, kongErrors) {
			assert.Contains(a.t, line, "target create: balancer not found")
		}
	})
}

// deployPostgres starts an empty database, and returns its address.
func (c *cluster) deployPostgres(password string) string {
	c.apply(fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {name: postgres}
spec:
  containers:
    - name: postgres
      image: %q
      env: [{name: POSTGRES_USER, value: kong}, {name: POSTGRES_PASSWORD, value: %q}]
      readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 1}`, *postgresImage, password))
	c.kubectl("wait", "--for=condition=Ready", "-n", appNamespace, "pod/postgres", rolloutTimeout)
	return c.kubectl("get", "pod", "postgres", "-n", appNamespace, "-o", "jsonpath={.status.podIP}")
}
