package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const pluginPath = "/usr/local/bin/kubectl-refgate"

func TestOnlyThePluginsNameTakesTheControllerAway(t *testing.T) {
	for program, runsController := range map[string]bool{
		"refgate":                      true,
		"/refgate":                     true,
		"refgate.exe":                  true,
		"/manager":                     true,
		"/opt/kubectl-refgate/refgate": true,
		"kubectl-refgate":              false,
		pluginPath:                     false,
		"kubectl-refgate.exe":          false,
		"Kubectl-Refgate.EXE":          false,
	} {
		assert.Equal(t, runsController, NewCommand(program).Runnable(), program)
	}
}

func TestBarePluginShowsHelp(t *testing.T) {
	require.False(t, NewCommand(pluginPath).Runnable(), "it would start a controller")
	got := executeAs(t, pluginPath, "")
	assert.Equal(t, 0, got.status, got.stderr)
	assert.Contains(t, got.stdout, "Usage:\n  kubectl refgate [command]\n")
	assert.Contains(t, got.stdout, "\n  explain ")
	assert.NotContains(t, got.stdout, "--kong-admin-url")
	assert.NotContains(t, got.stdout, "kubectl-refgate")
}

func TestPluginsHelpNamesItAsItIsTyped(t *testing.T) {
	for _, name := range []string{"translate", "explain", "refs", "rbac", "version"} {
		help := executeAs(t, pluginPath, "", name, "--help").stdout
		assert.Contains(t, help, "Usage:\n  kubectl refgate "+name)
		assert.Equal(t, strings.Count(help, "refgate "+name), strings.Count(help, "kubectl refgate "+name), help)
		assert.NotContains(t, execute(t, "", name, "--help").stdout, "kubectl refgate")
	}
}

func TestPluginsErrorsNameItAsItIsTyped(t *testing.T) {
	for args, want := range map[string]string{
		"--kong-admin-url=http://127.0.0.1:8001": "unknown flag: --kong-admin-url; see kubectl refgate --help",
		"explian":                                `unknown command "explian" for "kubectl refgate"`,
		"refs --colour":                          "see kubectl refgate refs --help",
		"explain":                                "as in: kubectl refgate explain https://",
	} {
		got := executeAs(t, pluginPath, "", strings.Fields(args)...)
		assert.NotEqual(t, 0, got.status, args)
		assert.Contains(t, got.stderr, want)
	}
}

func TestPluginGivesTheSameResults(t *testing.T) {
	args := []string{"translate", "-o", "findings", "-f", shopFile}
	got := executeAs(t, pluginPath, "", args...)
	assert.NotEmpty(t, got.stdout)
	assert.Equal(t, execute(t, "", args...), got)
}
