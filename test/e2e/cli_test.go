package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

type cliResult struct {
	stdout, stderr string
	status         int
}

// refgate runs a subcommand as the cluster's administrator, unless args say otherwise.
func (e *env) refgate(stdin string, args ...string) cliResult {
	e.t.Helper()
	binary, err := sandbox.Binary()
	require.NoError(e.t, err)
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(e.t.Context(), binary, args...)
	cmd.Env = []string{"KUBECONFIG=" + e.cluster.Kubeconfig, "CONTROLLER_INGRESS_CLASS=" + e.ns}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(e.expand(stdin)), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(e.t, err)
	}
	return cliResult{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// kubeconfigFlag makes a subcommand act as an account.
func (e *env) kubeconfigFlag(account *sandbox.Account) string {
	path := filepath.Join(e.t.TempDir(), "kubeconfig")
	require.NoError(e.t, sandbox.WriteKubeconfig(path, account.Config))
	return "--kubeconfig=" + path
}

func TestTranslateGivesWhatIsPushed(t *testing.T) {
	gatewayCRDs, err := sandbox.GatewayAPICRDs("standard")
	require.NoError(t, err)
	// The samples have cluster-scoped objects, and the default class.
	e := newClusterEnv(t, sandbox.KongCRDs(), gatewayCRDs)
	files, err := filepath.Glob(sandbox.Path("config", "samples", "*.yaml"))
	require.NoError(t, err)
	manifests := []string{e.ca.Issue(host("*")).Secret("echo-tls"), e.ca.Issue(host("gateway")).Secret("gateway-tls"), e.echo.EndpointSlice("echo")}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		manifests = append(manifests, string(text))
	}
	e.apply(manifests...)

	// UIDs are all that the server adds. They are the only random UUIDs in a config, and stand in tags and as a certificate's ID.
	serverUID := regexp.MustCompile(`k8s-uid:([0-9a-f-]{36})`)
	withoutUIDs := func(config string) string {
		for _, match := range serverUID.FindAllStringSubmatch(config, -1) {
			config = strings.ReplaceAll(config, match[1], "UID")
		}
		return config
	}
	for _, flavor := range []string{"traditional", "traditional_compatible", "expressions"} {
		e.run(flavor, func(e *env) {
			e.kong = e.newKong(gateway.Options{Flavor: flavor, Listeners: []gateway.Listener{{Kind: gateway.HTTPS, Port: 443}}})
			e.start("--ingress-class=kong")
			pushed := string(e.kong.Config())
			require.Contains(e.t, pushed, "sample-key")
			require.Contains(e.t, pushed, "gateway.example.com")

			args := []string{"translate", "--ingress-class=kong", "--router-flavor=" + flavor, "--show-secrets", "-o", "json"}
			fromCluster := e.refgate("", append(args, "-A")...)
			assert.Zero(e.t, fromCluster.status, fromCluster.stderr)
			assert.JSONEq(e.t, pushed, fromCluster.stdout)

			fromFiles := e.refgate(docs(manifests...), append(args, "-n", e.ns, "-f", "-")...)
			assert.Zero(e.t, fromFiles.status, fromFiles.stderr)
			assert.JSONEq(e.t, withoutUIDs(pushed), withoutUIDs(fromFiles.stdout))
		})
	}
}

func TestSubcommandsReadOnlyReferencedSecrets(t *testing.T) {
	e := newEnv(t)
	e.apply(
		tlsSecret("web", e.ca.Issue(host("web"))), ingress{name: "web", tlsSecret: "web", plugins: "auth"}.yaml(),
		plugin("auth", "key-auth", configFrom("absent")),
		secret("unreferenced", fields{"key": "value"}),
	)
	account, err := e.cluster.ControllerAccount(t.Context(), e.ns, "surveyor")
	require.NoError(t, err)
	run := func(args ...string) cliResult {
		return e.refgate("", append(args, "--watch-namespace="+e.ns, e.kubeconfigFlag(account))...)
	}
	requests := func() []sandbox.AuditEntry {
		entries, err := e.cluster.Audit(account)
		require.NoError(t, err)
		return entries
	}

	assert.Contains(t, run("rbac").stdout, "resourceNames:\n  - absent\n  - web\n")
	assert.Empty(t, requests(), "rbac needs no Secret")

	refs := run("refs")
	assert.Equal(t, 1, refs.status)
	assert.Regexp(t, `Ingress \S+/web +spec.tls\[0\].secretName +Secret \S+/web +present\n`, refs.stdout)
	assert.Regexp(t, `KongPlugin \S+/auth +configFrom +Secret \S+/absent +absent +.*does not exist`, refs.stdout)

	translated := run("translate")
	assert.Equal(t, 1, translated.status)
	assert.Contains(t, translated.stderr, "1 route closed")
	assert.NotContains(t, translated.stdout, "PRIVATE KEY")

	read := map[string]bool{}
	for _, entry := range requests() {
		if entry.Query.Get("labelSelector") != "konghq.com/ca-cert=true" {
			read[entry.Resource+"/"+entry.Name] = true
		}
	}
	assert.Equal(t, map[string]bool{"secrets/web": true, "secrets/absent": true}, read)
}

func TestATeamCanExplainARequestWithTheShippedRole(t *testing.T) {
	e := newEnv(t)
	e.apply(plugin("auth", "key-auth"), ingress{name: "web", plugins: "auth"}.yaml())
	account, err := e.cluster.ServiceAccount(t.Context(), e.ns, "team")
	require.NoError(t, err)
	rules, err := sandbox.RoleRules(sandbox.Path("config", "user-roles", "view_role.yaml"))
	require.NoError(t, err)
	// This is what the commands use of Kubernetes' own role edit, which includes view. Only a controller manager would fill it.
	rules = append(rules, rbacv1.PolicyRule{
		APIGroups: []string{"", "networking.k8s.io", "discovery.k8s.io"}, Verbs: []string{"list"},
		Resources: []string{"secrets", "configmaps", "services", "ingresses", "endpointslices"},
	})
	require.NoError(t, e.cluster.Grant(t.Context(), account, e.ns, rules...))

	explained := e.refgate("", "explain", "http://"+host("web"), "-n", e.ns, e.kubeconfigFlag(account))
	require.Zero(t, explained.status, explained.stderr)
	assert.Contains(t, explained.stdout, "key-auth")
}

func TestRBACRevokesWhatANamespaceNoLongerReferences(t *testing.T) {
	e := newEnv(t)
	kubectl, err := sandbox.Tool("kubectl")
	require.NoError(t, err)
	granted := func() (rules []rbacv1.PolicyRule) {
		roles := e.refgate("", "rbac", "-A", "--name="+e.ns)
		require.Zero(t, roles.status, roles.stderr)
		apply := exec.CommandContext(t.Context(), kubectl, "apply", "-f", "-", "--kubeconfig", e.cluster.Kubeconfig, "--cache-dir", t.TempDir())
		apply.Stdin = strings.NewReader(roles.stdout)
		out, err := apply.CombinedOutput()
		require.NoError(t, err, string(out))
		var role rbacv1.Role
		require.NoError(t, e.cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: e.ns, Name: e.ns}, &role))
		return role.Rules
	}
	web := ingress{name: "web", tlsSecret: "web"}.yaml()
	e.apply(web)
	require.Len(t, granted(), 1)
	e.delete(web)
	require.Empty(t, granted())
	assert.NotContains(t, e.refgate("", "rbac", "-A", "--name="+e.ns).stdout, "namespace: "+e.ns+"\n", "there is nothing left to revoke")
}

func TestSubcommandThatWaitsForInputEndsAtTheFirstSignal(t *testing.T) {
	t.Parallel()
	binary, err := sandbox.Binary()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, "translate", "-f", "-")
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = stdin.Write(make([]byte, 2<<20)) // More than a pipe holds, so the command is reading by now.
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, cmd.Wait(), "signal: terminated")
}

func TestRefsForATenantOfOneNamespace(t *testing.T) {
	e := newEnv(t)
	e.apply(apiKey("mine", "a"), apiKey("hidden", "b"), consumer("alice", "mine", "hidden"))
	account, err := e.cluster.ServiceAccount(t.Context(), e.ns, "tenant")
	require.NoError(t, err)
	mine := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{"mine"}, Verbs: []string{"list"}}
	require.NoError(t, e.cluster.Grant(t.Context(), account, e.ns, append(e.namedModeRules(), mine)...))

	got := e.refgate("", "refs", "-n", e.ns, "-o", "json", e.kubeconfigFlag(account))
	assert.Equal(t, 1, got.status, got.stderr)
	assert.Contains(t, got.stderr, "Not allowed to read other namespaces")
	var report struct {
		References []struct{ Field, State string }
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))
	assert.Equal(t, []struct{ Field, State string }{{"credentials[0]", "present"}, {"credentials[1]", "forbidden"}}, report.References)

	assert.Equal(t, 2, e.refgate("", "refs", "-A", e.kubeconfigFlag(account)).status, "a refusal is not an empty cluster")
}

// newTeamEnv returns a team's env and that of a platform, whose Gateway edge admits the team's namespace by a label.
func newTeamEnv(t *testing.T) (team, platform *env) {
	team = newEnv(t)
	useGatewayClass(team)
	platform = new(*team)
	platform.ns += "-platform"
	require.NoError(t, team.cluster.CreateNamespace(t.Context(), platform.ns))
	team.apply(`{apiVersion: v1, kind: Namespace, metadata: {name: $NS, labels: {edge: $NS}}}`)
	platform.apply(tlsSecret("edge", team.ca.Issue(host("*"))), team.expand(gatewayWith("edge", `{name: https, protocol: HTTPS, port: 8443,
  hostname: "*.example.com", tls: {certificateRefs: [{name: edge}]},
  allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {edge: $NS}}}}}`)))
	return team, platform
}

const onPlatformsEdge = "{name: edge, namespace: $NS-platform}"

// withFlags adds the flags that the env's controller would get.
func (e *env) withFlags(args ...string) []string { return slices.Concat(args, e.flags) }

// findingsOver lays files over the cluster, and returns each finding as "Kind/name: message".
func (e *env) findingsOver(files string, args ...string) (findings []string, result cliResult) {
	e.t.Helper()
	result = e.refgate(files, append(e.withFlags("translate", "--overlay", "-f", "-", "-n", e.ns, "-o", "findings-json"), args...)...)
	var verdict struct {
		Findings []struct {
			Object  struct{ Kind, Name string }
			Message string
		}
	}
	require.NoError(e.t, json.Unmarshal([]byte(result.stdout), &verdict), result.stderr)
	for _, f := range verdict.Findings {
		findings = append(findings, strings.ReplaceAll(f.Object.Kind+"/"+f.Object.Name+": "+f.Message, e.ns, "$NS"))
	}
	return findings, result
}

func TestOverlayReportsWhatTheFilesWouldCause(t *testing.T) {
	e, platform := newTeamEnv(t)
	e.flags = append(e.flags, "--watch-namespace="+e.ns+","+platform.ns)
	e.apply(
		apiKey("zoe", "same"), consumer("zoe", "zoe"),
		plugin("auth", "key-auth"), ingress{name: "guarded", plugins: "auth"}.yaml(),
		ingress{name: "broken-before", service: "absent"}.yaml(),
	)
	route := httpRoute{name: "app", parent: onPlatformsEdge}.yaml()

	findings, result := e.findingsOver(docs(route, "{apiVersion: v1, kind: Namespace, metadata: {name: $NS}}"))
	assert.Empty(t, findings)
	assert.Zero(t, result.status)
	assert.Contains(t, result.stderr, "The cluster has 1 more finding that the files do not cause")
	findings, _ = e.findingsOver(route, "-A")
	assert.Equal(t, []string{"Ingress/broken-before: Service $NS/absent does not exist; its paths answer 503"}, findings)

	// By name Adam would win the key. Zoe keeps it, because she and her Secret keep their age when they are applied again.
	findings, result = e.findingsOver(docs(
		apiKey("adam", "same"), consumer("adam", "adam"), apiKey("zoe", "same"), consumer("zoe", "zoe"),
		plugin("auth", "key-auth", configFrom("absent")), httpRoute{name: "typo", parent: "{name: egde}"}.yaml(),
	))
	assert.Equal(t, 1, result.status)
	assert.Equal(t, []string{
		"HTTPRoute/typo: Gateway $NS/egde is not in the input; the object is neither served nor checked",
		"Ingress/guarded: KongPlugin $NS/auth: configFrom: Secret $NS/absent does not exist; its routes are closed",
		"KongConsumer/adam: Secret $NS/adam: its key is already in use by KongConsumer $NS/zoe; that credential is left out",
		"KongPlugin/auth: configFrom: Secret $NS/absent does not exist; the routes that use it are closed",
	}, findings)

	// The Roles keep what the cluster references already, and take in what a Service of the files adds.
	secure := service("echo", e.echo, fields{"konghq.com/protocol": "https", "konghq.com/client-cert": "client"})
	roles := e.refgate(secure, e.withFlags("rbac", "--overlay", "-f", "-", "-n", e.ns)...)
	assert.Contains(t, roles.stdout, "resourceNames:\n  - client\n  - zoe\n", roles.stderr)
	assert.NotContains(t, roles.stdout, platform.ns)
	refs := e.refgate(secure, e.withFlags("refs", "--overlay", "-f", "-", "-n", e.ns)...)
	assert.Regexp(t, `^REFERRER.*\nService \S+/echo +konghq.com/client-cert +Secret \S+/client +absent.*\n$`, refs.stdout)

	// What others have broken counts only if it keeps the files from being served. A Secret of theirs is not assumed.
	e.apply(clusterPlugin("all", "acl", true, clusterConfigFrom("gone")))
	findings, _ = e.findingsOver(route)
	assert.Equal(t, []string{
		"KongClusterPlugin/$NS-all: configFrom: Secret $NS/gone does not exist; the routes that use it are closed",
	}, findings)
	platform.delete(secret("edge", nil))
	findings, _ = e.findingsOver(route, "--assume-secrets")
	assert.Equal(t, []string{"HTTPRoute/app: listener https of Gateway $NS-platform/edge: " +
		"Secret $NS-platform/edge does not exist; the route is not served on that listener"}, findings)
}

func TestOverlayForATeamThatReadsLittle(t *testing.T) {
	e, platform := newTeamEnv(t)
	route := httpRoute{name: "app", parent: onPlatformsEdge}.yaml()
	e.apply(route)
	account, err := e.cluster.ServiceAccount(t.Context(), e.ns, "ci")
	require.NoError(t, err)
	e.flags = append(e.flags, e.kubeconfigFlag(account))
	list := func(namespace string, resources ...string) {
		rule := rbacv1.PolicyRule{APIGroups: []string{"*"}, Resources: resources, Verbs: []string{"list"}}
		require.NoError(t, e.cluster.Grant(t.Context(), account, namespace, rule))
	}
	assert.Equal(t, 2, e.refgate(route, e.withFlags("translate", "--overlay", "-f", "-", "-n", e.ns)...).status,
		"a refusal in the files' own namespace is not an empty one")

	list(e.ns, "*")
	findings, result := e.findingsOver(route)
	assert.Equal(t, []string{
		"HTTPRoute/app: Gateway $NS-platform/edge is not in the input; the object is neither served nor checked",
	}, findings)
	assert.Contains(t, result.stderr, "Not allowed to list in "+platform.ns)
	findings, _ = e.findingsOver(route, "--assume-gateway="+platform.ns+"/edge")
	assert.Empty(t, findings)
	assert.Regexp(t, `HTTPRoute \S+/app +Gateway \S+/edge is not in the input`, e.refgate("", e.withFlags("rbac", "-n", e.ns)...).stderr)

	list(platform.ns, "gateways")
	list("", "gatewayclasses", "namespaces")
	findings, _ = e.findingsOver(route)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0], "access to Secret $NS-platform/edge is forbidden")
	findings, result = e.findingsOver(route, "--assume-secrets")
	assert.Empty(t, findings)
	assert.Contains(t, result.stderr, "Assumed to exist, and not checked: Secret "+platform.ns+"/edge.")

	// One need not be allowed to read a Secret to learn what goes with it.
	refs := e.refgate(route, e.withFlags("refs", "--overlay", "-f", "-", "-n", e.ns, "--secret", platform.ns+"/edge")...)
	assert.Regexp(t, `HTTPRoute \S+/app +broken +listener https of Gateway \S+: Secret \S+ does not exist`, refs.stdout)
}

func TestExplainAgreesWithTheGateway(t *testing.T) {
	e := newEnv(t)
	e.apply(
		tlsSecret("web", e.ca.Issue(host("web"))), ingress{name: "web", tlsSecret: "web"}.yaml(),
		ingress{name: "api", host: "web", path: "/api", annotations: fields{"konghq.com/strip-path": "true"}}.yaml(),
		ingress{name: "admin", host: "web", path: "/admin", plugins: "auth"}.yaml(), plugin("auth", "key-auth", configFrom("absent")),
	)
	e.start()
	e.eventually(e.answers(request{host: "web", path: "/api"}, http.StatusOK))
	explanationOf := func(url string) (got explain.Explanation) {
		result := e.refgate("", "explain", url, "-o", "json", "--watch-namespace="+e.ns)
		require.Zero(t, result.status, result.stderr)
		require.NoError(t, json.Unmarshal([]byte(result.stdout), &got))
		return got
	}

	api := explanationOf("https://" + host("web") + "/api/users")
	require.NotNil(t, api.Backend)
	assert.Equal(t, "Ingress "+e.ns+"/api spec.rules[0].http.paths[0]", api.Route.String())
	assert.Equal(t, "Secret "+e.ns+"/web", api.Certificate.Secret.String())
	assert.Len(t, api.Backend.Endpoints, 1)
	assert.Empty(t, api.Doubts)
	e.now(e.arrives(request{host: "web", path: "/api/users"}, func(got sandbox.Echoed) string { return got.URI }, api.Backend.Path))

	admin := explanationOf("http://" + host("web") + "/admin")
	require.NotNil(t, admin.Answer)
	assert.Contains(t, strings.Join(admin.Answer.Details, "\n"), "Secret "+e.ns+"/absent does not exist")
	e.now(e.answers(request{host: "web", path: "/admin"}, admin.Answer.Status))
}
