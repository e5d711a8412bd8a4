package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTranslateTellsOfAConfigThatIsTooLarge(t *testing.T) {
	ingressWith := func(hosts int) string {
		rules := make([]string, hosts)
		for i := range rules {
			rules[i] = fmt.Sprintf("{host: h%d.test, http: {paths: [{path: /, pathType: Prefix, "+
				"backend: {service: {name: web, port: {number: 80}}}}]}}", i)
		}
		return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}\n---\n"+
			"{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: wide, annotations: {konghq.com/tags: %s}}, "+
			"spec: {ingressClassName: kong, rules: [%s]}}", strings.Repeat("t", 100_000), strings.Join(rules, ", "))
	}
	args := []string{"translate", "-f", "-", "-o", "findings"}

	got := execute(t, ingressWith(1000), args...)
	assert.Equal(t, 1, got.status)
	assert.Regexp(t, "Ingress.*wide.*over budget", got.stdout)

	got = execute(t, ingressWith(120), args...)
	assert.Zero(t, got.status)
	assert.Contains(t, got.stderr, "The config has about 11 MiB")
	assert.Equal(t, 1, execute(t, ingressWith(120), append(args, "--kong-max-config-size=10Mi")...).status)
}
