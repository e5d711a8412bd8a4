package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestStatusFromAddresses(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "app"}.yaml(), ingress{name: "foreign", class: "other"}.yaml(),
		// cert-manager needs the address before it can issue the certificate.
		ingress{name: "waiting", tlsSecret: "not-yet"}.yaml())
	addresses := []string{"192.0.2.7", "lb.example.com"}
	e.start("--publish-status-address=192.0.2.7,lb.example.com")
	e.eventually(e.published("app", addresses...), e.published("waiting", addresses...))
	e.eventually(e.published(e.flush(), addresses...))
	e.now(e.published("foreign"))
}

func TestStatusFollowsThePublishService(t *testing.T) {
	e := newEnv(t)
	proxy := func(serviceType string) string {
		return "apiVersion: v1\nkind: Service\nmetadata: {name: proxy}\nspec: {type: " + serviceType + ", ports: [{port: 80}]}"
	}
	e.apply(proxy("ClusterIP"), ingress{name: "app"}.yaml())
	e.start("--publish-service=" + e.ns + "/proxy")
	var live corev1.Service
	require.NoError(t, e.read(proxy("ClusterIP"), &live))
	e.eventually(e.published("app", live.Spec.ClusterIP))

	e.apply(proxy("LoadBalancer"))
	for _, address := range []corev1.LoadBalancerIngress{{IP: "192.0.2.7"}, {Hostname: "lb.example.com"}} {
		require.NoError(t, e.cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(&live), &live))
		live.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{address}
		require.NoError(t, e.cluster.Client.Status().Update(t.Context(), &live))
		e.eventually(e.published("app", address.IP+address.Hostname))
	}
}

func TestMissingSecretIsReportedOnceAndIsNoError(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "app", tlsSecret: "absent"}.yaml())
	e.start("--log-format=json", "--log-level=info")
	e.eventually(e.warned("Ingress/app", "^KongConfigurationTranslationFailed", "Secret $NS/absent"))
	for range 5 {
		e.eventually(e.published(e.flush(), publishedIP))
	}

	events, err := e.events()
	require.NoError(t, err)
	require.Len(t, events, 1)
	require.EqualValues(t, 1, events[0].Count)
	require.NotRegexp(t, `(?i)"level":"error"`, e.controller.Log())
	require.NotContains(t, e.controller.Log(), "healthz", "probes during start-up are no news")
}
