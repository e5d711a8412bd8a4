package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/refgate/refgate/test/sandbox"
)

// renderNamedMode returns a file with what config/default comes to with the component config/named.
func (e *env) renderNamedMode() string {
	t := e.t
	dir := t.TempDir()
	config, err := filepath.Rel(dir, sandbox.Path("config"))
	require.NoError(t, err)
	overlay := fmt.Sprintf("resources: [%[1]s/default]\ncomponents: [%[1]s/named]\n", config)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(overlay), 0o600))
	kubectl, err := sandbox.Tool("kubectl")
	require.NoError(t, err)
	rendered, err := exec.CommandContext(t.Context(), kubectl, "kustomize", dir).CombinedOutput()
	require.NoError(t, err, "%s", rendered)
	require.Regexp(t, `name: CONTROLLER_SECRET_WATCH\s+value: named`, string(rendered))

	file := filepath.Join(dir, "rendered.yaml")
	require.NoError(t, os.WriteFile(file, rendered, 0o600))
	return file
}

func (e *env) namedModeRules() []rbacv1.PolicyRule {
	rules, err := sandbox.RoleRules(e.renderNamedMode())
	require.NoError(e.t, err)
	return rules
}

// launchWithoutSecrets starts the controller as an account that may read no Secret or ConfigMap but those granted by grantReferences.
func (e *env) launchWithoutSecrets(mode string) {
	account, err := e.cluster.ServiceAccount(e.t.Context(), e.ns, "controller")
	require.NoError(e.t, err)
	require.NoError(e.t, e.cluster.Grant(e.t.Context(), account, "", e.namedModeRules()...))
	e.launchWith(sandbox.ControllerOptions{Account: account, Args: append([]string{
		"--secret-watch=" + mode, "--kong-admin-url=" + e.kong.AdminURL(), "--ingress-class=" + e.ns,
		"--watch-namespace=" + e.ns, "--publish-status-address=" + publishedIP,
	}, e.flags...)})
}

// grantReferences applies the output of refgate rbac.
func (e *env) grantReferences() {
	e.t.Helper()
	args := []string{"rbac", "--watch-namespace=" + e.ns, "--service-account=" + e.ns + "/controller"}
	roles := e.refgate("", append(args, e.flags...)...)
	require.Zero(e.t, roles.status, roles.stderr)
	e.apply(roles.stdout)
}

func TestNamedModeUnderTheRolesOfRBAC(t *testing.T) {
	e := newEnv(t)
	pair := e.ca.Issue(host("web"))
	e.apply(
		tlsSecret("web", pair), ingress{name: "web", tlsSecret: "web", plugins: "auth"}.yaml(),
		keyAuthConfig("auth"), plugin("auth", "key-auth", configFrom("auth")),
		apiKey("alice", "alice-1"), consumer("alice", "alice", "later"),
		consumer("sly", `""`), // To RBAC, the empty name stands for a list of everything.
		secret("unreferenced", fields{"key": "value"}),
	)
	e.grantReferences()
	var caLists atomic.Int64
	e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if forResource("secrets")(r) && r.URL.Query().Has("labelSelector") {
			caLists.Add(1)
		}
		return false
	})
	e.launchWithoutSecrets("named")
	web := func(key string) request { return request{host: "web", key: key} }
	e.eventually(e.presents("web", pair), e.answers(web("alice-1"), 200), e.answers(web(""), 401))

	e.run("the account can read nothing else", func(e *env) {
		clients, err := kubernetes.NewForConfig(e.controller.Account.Config)
		require.NoError(e.t, err)
		secrets, ctx := clients.CoreV1().Secrets(e.ns), e.t.Context()
		_, err = secrets.Get(ctx, "unreferenced", metav1.GetOptions{})
		assert.True(e.t, apierrors.IsForbidden(err), "get: %v", err)
		for _, selector := range []string{"", "metadata.name=unreferenced", "metadata.name!=web"} {
			_, err = secrets.List(ctx, metav1.ListOptions{FieldSelector: selector})
			assert.True(e.t, apierrors.IsForbidden(err), "list %q: %v", selector, err)
			_, err = secrets.Watch(ctx, metav1.ListOptions{FieldSelector: selector})
			assert.True(e.t, apierrors.IsForbidden(err), "watch %q: %v", selector, err)
		}
	})
	e.run("an absent name appears", func(e *env) {
		e.apply(apiKey("later", "alice-2"))
		e.eventually(e.answers(web("alice-2"), 200))
	})
	e.run("an immutable Secret is made anew", func(e *env) {
		for _, key := range []string{"frozen-1", "frozen-2"} {
			e.delete(apiKey("later", ""))
			e.apply(apiKey("later", key) + "\nimmutable: true")
			e.eventually(e.answers(web(key), 200))
		}
		e.now(e.answers(web("frozen-1"), 401))
	})
	e.run("a forbidden Secret affects its referrers alone, until it is granted", func(e *env) {
		e.apply(keyAuthConfig("new"), plugin("new", "key-auth", configFrom("new")), ingress{name: "new", plugins: "new"}.yaml())
		guarded := request{host: "new", key: "alice-1"}
		e.eventually(
			e.answers(guarded, 503),
			e.warned("KongPlugin/new", `Secret \S+/new is forbidden`, "`refgate rbac`"),
			e.metric("refgate_references", 1, "state=forbidden"),
		)
		e.now(e.answers(web("alice-1"), 200), e.notWarned("Ingress/web"))
		require.NoError(e.t, e.controller.Ready(e.t.Context()))

		e.grantReferences()
		e.eventually(e.answers(guarded, 200), e.metric("refgate_references", 0, "state=forbidden"))
	})
	e.run("the refused list of CAs is said once", func(e *env) {
		e.eventually(atLeast("the number of attempts to list CAs", 3, caLists.Load))
		said := 0
		for line := range strings.Lines(e.controller.Log()) {
			if e.matches(line, []string{"carrying on without", "kind=Secret"}) {
				said++
			}
		}
		assert.Equal(e.t, 1, said)
	})
}

func TestRefusedWatchOfAllSecretsPointsToNamedMode(t *testing.T) {
	e := newEnv(t)
	e.apply(tlsSecret("web", e.ca.Issue(host("web"))), ingress{name: "web", tlsSecret: "web"}.yaml())
	e.grantReferences()
	e.launchWithoutSecrets("metadata")
	e.eventually(e.logged("--secret-watch=named", "refgate rbac", "forbidden"))
	assert.Error(t, e.controller.Ready(t.Context()))
	assert.Zero(t, e.kong.Loads())
}

func TestNamedModeReadsNothingOfUnreferencedChurn(t *testing.T) {
	e := newEnv(t)
	// Only bytes about Secrets count: other tests change cluster-scoped objects meanwhile.
	var read atomic.Int64
	e.useProxy()
	e.proxy.Intercept(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if forResource("secrets")(r) {
				// Bookmarks come with time, whether or not anything changes.
				r.URL.RawQuery = strings.Replace(r.URL.RawQuery, "allowWatchBookmarks=true", "allowWatchBookmarks=false", 1)
				w = &countingWriter{w, &read}
			}
			next.ServeHTTP(w, r)
		})
	})
	e.apply(apiKey("alice", "key-0"), consumer("alice", "alice"))
	e.start("--secret-watch=named")

	// A watch keeps order, so by the time the new key arrives, anything about the churn has.
	costOfRotation := func(key string, churn int) int64 {
		before := read.Load()
		for i := range churn {
			e.apply(secret(fmt.Sprint("unreferenced-", i%10), fields{"value": fmt.Sprint(i)}))
		}
		e.apply(apiKey("alice", key))
		e.eventually(e.configHas(key, true))
		return read.Load() - before
	}
	costOfRotation("key-1", 0) // By now the watch is open.
	quiet := costOfRotation("key-2", 0)
	require.Positive(t, quiet)
	// The resourceVersions in the event and the read may have gained a digit.
	assert.InDelta(t, quiet, costOfRotation("key-3", 200), 8, "bytes read")
}

type countingWriter struct {
	http.ResponseWriter
	total *atomic.Int64
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.total.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

func (w *countingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func TestNamedModeWithThousandsOfWatches(t *testing.T) {
	const secrets = 2000
	e := newClusterEnv(t, sandbox.KongCRDs())
	names := make([]string, secrets)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range names {
		names[i] = fmt.Sprint("key-", i)
		group.Go(func() error {
			return e.cluster.Client.Create(t.Context(), &corev1.Secret{
				ObjectMeta: metav1.ObjectMeta{Namespace: e.ns, Name: names[i], Labels: fields{"konghq.com/credential": "key-auth"}},
				StringData: fields{"key": names[i]},
			})
		})
	}
	require.NoError(t, group.Wait())
	e.apply(consumer("many", names...))
	e.grantReferences()
	e.launchWithoutSecrets("named")
	require.NoError(t, e.controller.WaitReady(t.Context()))
	e.eventually(e.holds(secrets), e.metric("refgate_watches", secrets), e.serverWatchesSecrets(secrets))
	if open, err := e.scrape("process_open_fds"); err == nil { // Not on every system.
		assert.Less(t, open, secrets/10.0, "the watches share connections")
	}

	for _, i := range []int{0, secrets / 2, secrets - 1} {
		e.apply(apiKey(names[i], "rotated-"+names[i]))
		e.eventually(e.configHas("rotated-"+names[i], true))
	}
	e.delete(consumer("many"))
	e.eventually(e.holdsNothing(), e.metric("refgate_watches", 0), e.serverWatchesSecrets(0))
}

// serverWatchesSecrets checks the API server's own count of open watches on single Secrets.
func (e *env) serverWatchesSecrets(want float64) check {
	return equal("the API server's number of watches", want, func() (float64, error) {
		text, err := e.cluster.Clientset.Discovery().RESTClient().Get().AbsPath("/metrics").DoRaw(e.t.Context())
		if err != nil {
			return 0, err
		}
		metrics, err := sandbox.ParseMetrics(string(text))
		if err != nil {
			return 0, err
		}
		open, _ := metrics.Sum("apiserver_longrunning_requests", "resource=secrets", "verb=WATCH", "scope=resource")
		return open, nil
	})
}

func TestRefusalInTheDefaultModeAdvisesBothWaysOut(t *testing.T) {
	e := newEnv(t)
	e.launchWithoutSecrets("metadata")
	require.NoError(t, e.controller.WaitReady(t.Context()))
	e.apply(ingress{name: "web", tlsSecret: "web"}.yaml(), tlsBackendRoute("app", e.echo, fields{"konghq.com/ca-certificates-configmaps": "ca"}),
		clusterPlugin("far", "key-auth", false, "configFrom: {secretKeyRef: {namespace: default, name: far, key: config}}"),
		ingress{name: "far", plugins: "$NS-far"}.yaml())
	e.eventually(
		e.warned("Ingress/web", "list and watch on all Secrets", "--secret-watch=named", "`refgate rbac`"),
		e.warned("Service/app", "list and watch on all ConfigMaps", "--secret-watch=named", "`refgate rbac`"),
		e.warned("KongClusterPlugin/$NS-far", "is not watched; add it to --watch-namespace; the routes"),
	)
}
