package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// loggedErrors returns the controller's error lines.
func (e *env) loggedErrors() (lines []string) {
	for line := range strings.Lines(e.controller.Log()) {
		if strings.Contains(line, "level=ERROR") {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestHealthyInstallInNamedModeLogsNoError(t *testing.T) {
	e := newEnv(t)
	e.launchWithoutSecrets("named")
	require.NoError(t, e.controller.WaitReady(t.Context()))
	e.eventually(e.published(e.flush(), publishedIP))
	require.Empty(t, e.loggedErrors(), "with nothing referenced and nothing granted")
	for _, kind := range []string{"Secret", "ConfigMap"} {
		e.now(e.logged("level=INFO", "konghq.com/ca-cert", "kind="+kind))
	}

	pair := e.ca.Issue(host("web"))
	e.restart(func() {
		e.apply(tlsSecret("web", pair), ingress{name: "web", tlsSecret: "web"}.yaml())
		e.grantReferences()
	})
	e.eventually(e.presents("web", pair), e.published("web", publishedIP))
	require.Empty(t, e.loggedErrors(), "under the Roles of refgate rbac")

	e.apply(ingress{name: "other", tlsSecret: "not-granted"}.yaml())
	e.eventually(e.logged("level=ERROR", "not-granted", "forbidden"))
}

func TestRefusedListOfCAsIsAnErrorInTheDefaultMode(t *testing.T) {
	e := newEnv(t)
	e.launchWithoutSecrets("metadata")
	e.eventually(e.logged("level=ERROR", "Not allowed to list", "kind=Secret"))
}
