package e2e

import (
	"crypto/tls"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// Each install runs the binary with its own account, arguments and variables. Only
// addresses are overridden, to keep to loopback. They take turns at one cluster.
func TestInstallsServeTraffic(t *testing.T) {
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	require.NoError(t, err)
	e := newClusterEnv(t, sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"), gatewayCRDs)
	e.ns = "default"
	e.apply(service("echo", e.echo, nil))

	for _, overlay := range []string{"default", "namespaced"} {
		e.run(overlay, func(e *env) {
			opts := e.install(overlay)
			e.eventually(e.mayListSecrets(opts.Account, "default", true), e.mayListSecrets(opts.Account, "kube-system", overlay == "default"))
			var admin corev1.Service
			require.NoError(e.t, e.cluster.Client.Get(e.t.Context(), client.ObjectKey{Namespace: "refgate", Name: "kong-admin"}, &admin))
			pod := e.newKongPod("self-signed")
			e.apply(adminEndpoints(admin.Namespace, admin.Name, admin.Spec.Ports[0].Name, pod))
			e.kong = pod.Gateway
			e.servesUnder(overlay, opts, "refgate", "kong-proxy")
			e.now(e.leaseIsFree("refgate", "5b374a9e.konghq.com"))
		})
	}
	e.run("chart kong", func(e *env) {
		opts := e.installChart("sidecar.yaml")
		e.kong = e.newKong(gateway.Options{Flavor: "traditional", AdminTLS: &tls.Config{Certificates: []tls.Certificate{e.ca.Issue("self-signed").TLS()}}})
		opts.Args = append(opts.Args, "--kong-admin-url="+e.kong.AdminURL())
		e.servesUnder("sidecar", opts, "kong", "kong-kong-proxy")
		var leases coordinationv1.LeaseList
		require.NoError(e.t, e.cluster.Client.List(e.t.Context(), &leases, client.InNamespace("kong")))
		require.Len(e.t, leases.Items, 1, "a sidecar elects no leader")
		require.Equal(e.t, "refgate-warnings-kong-kong-db8c3fc7", leases.Items[0].Name, "an upgrade finds the record by this name")
	})
	e.run("chart ingress", func(e *env) {
		opts := e.installChart("discovery.yaml")
		pod := e.newKongPod("self-signed")
		e.apply(adminEndpoints("kong", "kong-gateway-admin", "kong-admin-tls", pod))
		e.kong = pod.Gateway
		e.servesUnder("discovery", opts, "kong", "kong-gateway-proxy")
		e.now(e.leaseIsFree("kong", "kong-ingress-controller-leader-kong"))
	})
}

// servesUnder runs the controller over objects that need each sort of permission, and stops it.
func (e *env) servesUnder(name string, opts sandbox.ControllerOptions, namespace, proxyService string) {
	t := e.t
	var proxy corev1.Service
	require.NoError(t, e.cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: namespace, Name: proxyService}, &proxy))
	address, err := e.network.NewIP()
	require.NoError(t, err)
	proxy.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: address}}
	require.NoError(t, e.cluster.Client.Status().Update(t.Context(), &proxy))
	opts.Env = append(opts.Env, e.podNetwork())
	e.launchWith(opts)
	require.NoError(t, e.controller.WaitReady(t.Context()))

	ofKong := strings.NewReplacer("ingress.class: $NS", "ingress.class: kong").Replace
	pair, user := e.ca.Issue(host(name)), ofKong(consumer(name, name+"-key"))
	auth := plugin(name, "key-auth", configFrom(name+"-config"))
	global := ofKong(clusterPlugin(name, "prometheus", true, clusterConfigFrom("absent")))
	e.apply(
		auth, global, keyAuthConfig(name+"-config"), user, apiKey(name+"-key", name),
		ingress{name: name, class: "kong", tlsSecret: name, plugins: name}.yaml(), tlsSecret(name, pair),
	)
	e.eventually(
		e.answers(request{host: name, key: name}, 200), e.answers(request{host: name}, 401), e.presents(name, pair),
		e.published(name, address), e.programmed(user, metav1.ConditionTrue), e.warned("KongClusterPlugin/$NS-"+name, "absent"),
		e.programmed(auth, metav1.ConditionTrue), e.programmed(global, metav1.ConditionFalse, "absent"),
		e.podEvent(namespace, "KongConfigurationSucceeded"),
	)
	require.NoError(t, e.controller.Stop())

	assert.NotRegexp(t, "(?i)level=ERROR|forbidden|has no effect", e.controller.Log())
}

// install applies one of our overlays, and returns how its Deployment runs the controller.
func (e *env) install(overlay string) (opts sandbox.ControllerOptions) {
	t := e.t
	kubectl, err := sandbox.Tool("kubectl")
	require.NoError(t, err)
	out, err := exec.CommandContext(t.Context(), kubectl, "apply", "--server-side", "--force-conflicts", "-k", sandbox.Path("config", overlay),
		"--kubeconfig", e.cluster.Kubeconfig, "--cache-dir", e.cluster.Dir).CombinedOutput()
	require.NoError(t, err, string(out))

	var deployment appsv1.Deployment
	require.NoError(t, e.cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: "refgate", Name: "refgate"}, &deployment))
	pod := deployment.Spec.Template.Spec
	opts.Account, err = e.cluster.ServiceAccount(t.Context(), deployment.Namespace, pod.ServiceAccountName)
	require.NoError(t, err)
	opts.Args = pod.Containers[0].Args
	for _, v := range pod.Containers[0].Env {
		if v.ValueFrom == nil { // The sandbox sets POD_NAME and POD_NAMESPACE.
			opts.Env = append(opts.Env, v.Name+"="+strings.ReplaceAll(v.Value, "$(POD_NAMESPACE)", deployment.Namespace))
		}
	}
	return opts
}

// installChart creates the account and Services of Kong's chart, and returns how the chart runs the controller.
func (e *env) installChart(file string) (opts sandbox.ControllerOptions) {
	t := e.t
	var chart struct {
		Args     []string
		Env      map[string]string
		Services map[string][]corev1.ServicePort
	}
	text, err := os.ReadFile(sandbox.Path("test", "testdata", "chart", file))
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(text, &chart))
	opts.Account, err = e.cluster.ServiceAccount(t.Context(), "kong", strings.TrimSuffix(file, ".yaml"))
	require.NoError(t, err)

	roles, err := sandbox.ReadManifests(sandbox.Path("test", "testdata", "chart", "roles.yaml"))
	require.NoError(t, err)
	for _, obj := range roles {
		var role rbacv1.Role
		require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &role))
		require.NoError(t, e.cluster.Grant(t.Context(), opts.Account, role.Namespace, role.Rules...))
	}
	for name, ports := range chart.Services {
		require.NoError(t, e.cluster.Client.Create(t.Context(), &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: "kong", Name: name},
			Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: ports},
		}))
	}
	for name, value := range chart.Env {
		opts.Env = append(opts.Env, name+"="+value)
	}
	opts.Args = slices.Concat(chart.Args, e.newWebhook().flags())
	return opts
}

func (e *env) mayListSecrets(account *sandbox.Account, namespace string, want bool) check {
	return equal("access to the Secrets of "+namespace, want, func() (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: account.User(), ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "list", Resource: "secrets"},
		}}
		err := e.cluster.Client.Create(e.t.Context(), review)
		return review.Status.Allowed, err
	})
}

// podEvent checks for an Event on the controller's Pod.
func (e *env) podEvent(namespace, reason string) check {
	return func() error {
		var events corev1.EventList
		err := e.cluster.Client.List(e.t.Context(), &events, client.InNamespace(namespace),
			client.MatchingFields{"involvedObject.kind": "Pod", "involvedObject.name": e.controller.PodName, "reason": reason, "source": "kong-client"})
		if err == nil && len(events.Items) == 0 {
			err = fmt.Errorf("the Pod %s has no Event %s", e.controller.PodName, reason)
		}
		return err
	}
}
