package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

func TestCRDsInstalledLateArePickedUp(t *testing.T) {
	e := newClusterEnv(t)
	e.apply(ingress{name: "plain"}.yaml(), ingress{name: "site", plugins: "guard"}.yaml())
	e.start()
	e.now(e.answers(request{host: "plain"}, 200), closed(e, "site"))

	e.onlyAnswers([]request{{host: "site"}}, []int{401, 503}, func() {
		require.NoError(t, e.cluster.InstallCRDs(t.Context(), sandbox.KongCRDs()))
		e.eventually(e.applySite(), e.programmed(consumer("alice"), metav1.ConditionTrue))
	})
}

func TestEveryKindWorksOnOurCRDs(t *testing.T) { everyKindWorks(newEnv(t)) }

func TestEveryKindWorksOnKICsCRDs(t *testing.T) {
	crds := sandbox.Path("..", "shared", "kic-crds.json")
	if _, err := os.Stat(crds); err != nil {
		t.Skipf("needs a dump of the CRDs that KIC installs: %v", err)
	}
	everyKindWorks(newClusterEnv(t, crds))
}

func everyKindWorks(e *env) {
	const vault = `
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata: {name: $NS, annotations: {kubernetes.io/ingress.class: $NS}}
spec: {backend: env, prefix: from-env, config: {prefix: REFGATE_}}
`
	site := e.applySite()
	e.apply(vault, `
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: policy}
spec: {algorithm: least-connections}
`,
		service("balanced", e.echo, fields{"konghq.com/upstream-policy": "policy"}), ingress{name: "balanced", service: "balanced"}.yaml(),
		clusterPlugin("tag", "request-transformer", true, "config: {add: {headers: ['x-global:yes']}}"),
	)
	e.start()
	e.now(site, e.configHas("from-env", true), e.configHas("least-connections", true),
		e.arrives(request{host: "balanced"}, header("X-Global"), "yes"))
	e.eventually(e.programmed(consumer("alice"), metav1.ConditionTrue), e.programmed(vault, metav1.ConditionTrue))

	e.apply(`
apiVersion: configuration.konghq.com/v1alpha1
kind: IngressClassParameters
metadata: {name: parameters}
spec: {serviceUpstream: true}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: $NS}
spec:
  controller: ingress-controllers.konghq.com/kong
  parameters: {apiGroup: configuration.konghq.com, kind: IngressClassParameters, name: parameters, scope: Namespace, namespace: $NS}
`)
	e.eventually(e.configHas("echo.$NS.svc:80", true), e.configHas(e.echo.IP, false))
}
