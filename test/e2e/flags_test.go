package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

func TestVariablesConfigureTheControllerAndFlagsWin(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "app"}.yaml())
	e.launchWith(sandbox.ControllerOptions{
		Args: []string{"--ingress-class=" + e.ns, "--anonymous-reports=true"},
		Env: []string{
			"CONTROLLER_INGRESS_CLASS=other",
			"CONTROLLER_KONG_ADMIN_URL=" + e.kong.AdminURL(),
			"CONTROLLER_WATCH_NAMESPACE=" + e.ns,
			"CONTROLLER_PUBLISH_STATUS_ADDRESS=192.0.2.7",
			"CONTROLLER_LOG_FORMAT=json",
			"CONTROLLER_NO_SUCH_FLAG=ignored",
		},
	})
	e.eventually(e.answers(request{host: "app"}, 200), e.published("app", "192.0.2.7"))

	require.NoError(t, e.controller.Stop())
	require.NotEmpty(t, e.controller.Log())
	for line := range strings.Lines(e.controller.Log()) {
		require.True(t, json.Valid([]byte(line)), "not JSON: %s", line)
	}
}

func TestWrongFlagIsNamed(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--no-such-flag", "--unresolved-plugin", "--missing-certificate", "--secret-watch", "--log-level", "--publish-service"} {
		t.Run(flag, func(t *testing.T) {
			e := newEnv(t)
			e.launch(flag + "=nonsense")
			e.exitsSaying(flag)
		})
	}
}

func TestStartUpFailuresAreNamedOnOneLine(t *testing.T) {
	e := newEnv(t)
	taken := strings.TrimPrefix(e.kong.AdminURL(), "http://")
	for arg, says := range map[string]string{
		"--metrics-bind-address=" + taken:        "--metrics-bind-address must be a free host:port",
		"--health-probe-bind-address=" + taken:   "--health-probe-bind-address must be a free host:port",
		"--admission-webhook-listen=127.0.0.1:0": "needs a certificate, or --admission-webhook-listen=off.*/admission-webhook/tls.crt",
	} {
		e.launch(arg, "--log-level=info")
		e.exitsSaying(says)
		require.Equal(t, 1, strings.Count(e.controller.Log(), "\n"))
	}
}
