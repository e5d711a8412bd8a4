package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	shopFile = "testdata/shop.yaml"
	samples  = "../../config/samples"

	routerNote = "Assumed the router traditional_compatible of Kong 3.9.0; --router-flavor and --kong-version choose another.\n"
)

type execution struct {
	stdout, stderr string
	status         int
}

func execute(t *testing.T, stdin string, args ...string) execution {
	t.Helper()
	return executeAs(t, "refgate", stdin, args...)
}

func executeAs(t *testing.T, program, stdin string, args ...string) execution {
	t.Helper()
	var stdout, stderr strings.Builder
	root := NewCommand(program)
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra reads the test's own arguments.
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	status := 0
	if err := root.ExecuteContext(t.Context()); err != nil {
		status = ExitStatus(err)
		stderr.WriteString(err.Error())
	}
	return execution{stdout.String(), stderr.String(), status}
}

func TestSubcommandOutput(t *testing.T) {
	for file, c := range map[string]struct {
		args   string
		status int
	}{
		"findings.txt":    {"translate -o findings", 1},
		"findings.json":   {"translate -o findings-json --assume-secrets --router-flavor expressions", 1},
		"refs.txt":        {"refs", 1},
		"refs.dot":        {"refs -o dot --referrer KongConsumer/alice", 1},
		"refs.mmd":        {"refs -o mermaid --referrer kongconsumers", 1},
		"if-deleted.txt":  {"refs --secret shop/auth", 0},
		"if-deleted.json": {"refs -n shop --secret auth -o json", 0},
		"rbac.yaml":       {"rbac --service-account kong/controller", 0},
	} {
		t.Run(file, func(t *testing.T) {
			want, err := os.ReadFile(filepath.Join("testdata", file))
			require.NoError(t, err)
			got := execute(t, "", append(strings.Fields(c.args), "-f", shopFile)...)
			assert.Equal(t, string(want), got.stdout, "the output of refgate %s -f %s", c.args, shopFile)
			assert.Equal(t, c.status, got.status, got.stderr)
		})
	}
}

func TestTranslateShowsSecretsOnlyWhenAsked(t *testing.T) {
	for _, format := range []string{"yaml", "json"} {
		got := execute(t, "", "translate", "-f", shopFile, "-o", format)
		assert.NotContains(t, got.stdout+got.stderr, "hunter2")
		assert.Contains(t, got.stdout, "REDACTED")
		assert.Contains(t, got.stderr, "Secret shop/web-tls does not exist")
		assert.Contains(t, got.stderr, "Not served, for want of the class \"kong\", a Gateway of ours or a watched namespace: Ingress shop/theirs.")
		assert.Equal(t, format == "json", json.Valid([]byte(got.stdout)))

		got = execute(t, "", "translate", "-f", shopFile, "-o", format, "--show-secrets")
		assert.Contains(t, got.stdout, "hunter2-key")
		assert.Contains(t, got.stdout, "hunter2-header")
	}
}

// Without a space after the colon, YAML takes the value for part of the key.
func TestTranslateHidesTheKeysOfAConfigFromASecret(t *testing.T) {
	got := execute(t, `
apiVersion: v1
kind: Secret
metadata: {name: limits}
stringData: {config: "{minute: 5, redis_password:hunter2}"}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: limits, labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
plugin: rate-limiting
configFrom: {secretKeyRef: {namespace: default, name: limits, key: config}}`, "translate", "-f", "-")
	assert.Contains(t, got.stdout, "name: rate-limiting")
	assert.NotContains(t, got.stdout+got.stderr, "hunter2")
}

func TestTheSamplesGiveNoFinding(t *testing.T) {
	for _, flavor := range []string{"traditional", "traditional_compatible", "expressions"} {
		got := execute(t, "", "translate", "-f", samples, "--assume-secrets", "--router-flavor", flavor, "-o", "findings")
		assert.Empty(t, got.stdout, flavor)
		assert.Zero(t, got.status, got.stderr)
	}
}

func TestTranslateTakesTheControllersFlags(t *testing.T) {
	keyAuth, err := os.ReadFile(filepath.Join(samples, "key-auth.yaml"))
	require.NoError(t, err)
	run := func(args ...string) execution {
		return execute(t, string(keyAuth), append([]string{"translate", "-f", "-", "-f", filepath.Join(samples, "echo.yaml")}, args...)...)
	}
	clean := run()
	assert.Equal(t, execution{stdout: clean.stdout, stderr: routerNote}, clean)
	assert.Contains(t, clean.stdout, "name: default.echo.http")
	assert.Contains(t, run("-n", "shop").stdout, "name: shop.echo.http")
	assert.Contains(t, run("--router-flavor", "expressions").stdout, "expression:")
	assert.Empty(t, run("--router-flavor", "expressions").stderr, "a router that was chosen is not assumed")
	assert.NotContains(t, run("--ingress-class", "other").stdout, "services:")
	t.Setenv("CONTROLLER_WATCH_NAMESPACE", "elsewhere")
	assert.NotContains(t, run().stdout, "services:")
}

func TestFailureHasAStatusOfItsOwn(t *testing.T) {
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "absent"))
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	for args, want := range map[string]string{
		"translate -f -":                                          "stdin:1: not a Kubernetes object",
		"translate -f testdata/absent.yaml":                       "testdata/absent.yaml: no such file",
		"translate -f " + os.DevNull:                              "no manifest in " + os.DevNull,
		"translate deploy":                                        "name each file or directory with -f",
		"translate -f - -o xml":                                   "must be one of yaml, json, findings",
		"translate -f - --kong-version latest":                    "--kong-version",
		"translate":                                               "no cluster to connect to",
		"translate --overlay":                                     "--overlay needs files",
		"translate --overlay -f -":                                "no cluster to connect to",
		"translate -f - --assume-gateway edge":                    "must be namespace/name",
		"translate -f - --assume-gateway a/b --watch-namespace c": "would not serve Gateway a/b",
		"translate -f - --assume-secrets --show-secrets":          "exclude each other",
		"refs --context nowhere":                                  "nowhere",
		"refs -f - -n Shop":                                       "not the name of a namespace",
		"refs -f - --referrer web":                                "must be a kind or kind/name",
		"refs -f - --secret a/b/c":                                "not a name or a namespace/name",
		"refs -f - --secret a --configmap b":                      "exclude each other",
		"rbac -f - --service-account unqualified":                 "must be namespace/name",
		"rbac -f - --name A":                                      "--name",
	} {
		got := execute(t, "replicas: 3", strings.Fields(args)...)
		assert.Equal(t, 2, got.status, args)
		assert.Contains(t, got.stderr, want, args)
		assert.Empty(t, got.stdout, args)
	}
}

func TestOnlyUnrelatedKindsAreNoFailure(t *testing.T) {
	got := execute(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: worker}}", "translate", "-o", "findings", "-f", "-", "-f", os.DevNull)
	assert.Equal(t, execution{stderr: routerNote}, got)
}

func TestCompletion(t *testing.T) {
	kubeconfig := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(kubeconfig, []byte("contexts: [{name: staging, context: {cluster: a}}]"), 0o600))
	assert.Contains(t, execute(t, "", "__complete", "refs", "-o", "").stdout, "mermaid\n")
	assert.Contains(t, execute(t, "", "__complete", "rbac", "--kubeconfig", kubeconfig, "--context", "").stdout, "staging\n")
	assert.Contains(t, execute(t, "", "completion", "zsh").stdout, "#compdef refgate")
}

func TestVersionTellsTheBuild(t *testing.T) {
	assert.Regexp(t, `^refgate \S+ \(.*go1\.\d+.*, \w+/\w+\)\n$`, execute(t, "", "version").stdout)
}
