package cli

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate/scenario"
)

var update = flag.Bool("update", false, "rewrite the output in testdata/explain/*.txt")

const prompt = "$ refgate "

// explainCase returns the manifests of testdata/explain/NAME.yaml, and the commands that NAME.txt runs on them.
func explainCase(t *testing.T, name string) (manifests string, commands [][]string) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", "explain", name+".yaml"))
	require.NoError(t, err)
	manifests, err = new(scenario.Keys).Expand(name, string(source))
	require.NoError(t, err)
	transcript, err := os.ReadFile(filepath.Join("testdata", "explain", name+".txt"))
	require.NoError(t, err)
	for line := range strings.Lines(string(transcript)) {
		if command, ok := strings.CutPrefix(line, prompt); ok {
			commands = append(commands, strings.Fields(command))
		}
	}
	require.NotEmpty(t, commands)
	return manifests, commands
}

// To add a case, write its command into a transcript and run the test with -update.
func TestExplainOutput(t *testing.T) {
	for _, name := range []string{"ingress", "gateway", "secrets"} {
		t.Run(name, func(t *testing.T) {
			manifests, commands := explainCase(t, name)
			var transcript []string
			for _, args := range commands {
				got := execute(t, manifests, append(args, "-f", "-")...)
				assert.Zero(t, got.status, got.stderr)
				transcript = append(transcript, prompt+strings.Join(args, " ")+"\n"+got.stdout)
			}
			path, got := filepath.Join("testdata", "explain", name+".txt"), strings.Join(transcript, "\n")
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o600))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(want), got)
		})
	}
}

func TestExplainTellsNothingOfWhatSecretsHold(t *testing.T) {
	manifests, commands := explainCase(t, "secrets")
	for _, args := range commands {
		for _, format := range []string{"text", "json"} {
			run := func(value string) execution {
				return execute(t, strings.ReplaceAll(manifests, "SECRET", value), append(args, "-f", "-", "-o", format, "-H", "hunter: 1")...)
			}
			got := run("hunter")
			require.Zero(t, got.status, got.stderr)
			assert.NotContains(t, got.stdout+got.stderr, "hunter", args)
			assert.NotContains(t, got.stdout+got.stderr, "PRIVATE KEY", args)
			assert.Equal(t, got, run("other"), args)
		}
	}
}

func TestExplainPointsToAnotherFleetWithARoute(t *testing.T) {
	manifests, _ := explainCase(t, "gateway")
	manifests = strings.ReplaceAll(manifests, "parentRefs: [{name: internal}]", "parentRefs: [{name: internal}, {name: edge}]")
	got := execute(t, manifests, "explain", "http://tools.example.com", "-f", "-", "--gateway-fleet", "default/internal=http://127.0.0.1:8001")
	assert.Contains(t, got.stdout, "Listener     http of Gateway default/edge\n")
	assert.Contains(t, got.stderr, "The Kongs of Gateway default/internal have a route for it too; --fleet default/internal explains that.")
}

func TestExplainRefusesABadRequest(t *testing.T) {
	const url = "http://shop.example.com/"
	for _, c := range []struct {
		args []string
		want string
	}{
		{nil, "name one URL"},
		{[]string{url, url}, "name one URL"},
		{[]string{"shop.example.com/cart"}, "the URL must start with http://"},
		{[]string{"tcp://shop.example.com:9000"}, "the URL must start with http://"},
		{[]string{"https:///cart"}, "the URL needs a host"},
		{[]string{url + "100%"}, `the URL is not valid: invalid URL escape "%"`},
		{[]string{"http://shop.example.com:70000/"}, "the URL has a port that is not from 1 to 65535"},
		{[]string{"http://*.example.com/"}, "name one host that the wildcard covers"},
		{[]string{"http://bücher.example/"}, "xn--"},
		{[]string{"http://alice:hunter2@shop.example.com/"}, "the URL has a user name"},
		{[]string{"http://alice:hunter2/@shop.example.com/"}, "the URL is not valid"},
		{[]string{url, "-X", "get"}, "write it in capitals"},
		{[]string{url, "-H", "A: b", "-H", "Bearer hunter2"}, "--header: header 2 must be written as 'Name: value'"},
		{[]string{url, "-H", "apikey: hunter2\n"}, "the value of the header apikey has a control character"},
		{[]string{url, "-H", "Host: a", "-H", "host: b"}, "only one Host header"},
		{[]string{url, "-H", "Host: a/b"}, "the Host header has no valid host name"},
		{[]string{url, "--fleet", "infra/edge"}, `--fleet: "infra/edge" is neither default nor`},
	} {
		got := execute(t, "", append([]string{"explain", "-f", shopFile}, c.args...)...)
		assert.Equal(t, 2, got.status, c.args)
		assert.Contains(t, got.stderr, c.want)
		assert.NotContains(t, got.stderr, "hunter2")
		assert.Empty(t, got.stdout)
	}
}
