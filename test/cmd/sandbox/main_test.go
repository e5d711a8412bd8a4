package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin"
)

// asCommand makes the test binary run main instead of the tests.
const asCommand = "SANDBOX_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

// The test follows the printed guide in a shell, as a user would.
func TestGuideWorks(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("needs curl")
	}
	binary, err := sandbox.Binary()
	require.NoError(t, err)
	usersKong, err := standin.Start(standin.Options{Flavor: "traditional"})
	require.NoError(t, err)
	defer usersKong.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	tmp := t.TempDir()
	cmd := exec.CommandContext(ctx, os.Args[0], "-dir", filepath.Join(tmp, "with space"))
	cmd.Env = append(os.Environ(), asCommand+"=1", "TMPDIR="+tmp, "REFGATE_BIN="+binary, "KONG_ADMIN_URL="+usersKong.AdminURL())
	cmd.Stderr = t.Output()
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	defer func() { cancel(); _ = cmd.Wait() }() // Ends the copying to t.Output if the test fails early.

	var commands []string
	for lines := bufio.NewScanner(stdout); lines.Scan() && !strings.HasPrefix(lines.Text(), "Ctrl-C"); {
		if command, ok := strings.CutPrefix(lines.Text(), "  "); ok {
			commands = append(commands, command)
		}
	}
	require.NotEmpty(t, commands, "no guide was printed")
	find := func(part string) string {
		i := slices.IndexFunc(commands, func(command string) bool { return strings.Contains(command, part) })
		require.GreaterOrEqual(t, i, 0, "the guide has no command with %q", part)
		return commands[i]
	}
	exports := find("export ")
	prints := func(command, want string) {
		t.Helper()
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			out, err := exec.CommandContext(ctx, "sh", "-c", exports+"\n"+command).CombinedOutput()
			require.NoError(t, err, "%s\n%s", command, out)
			require.Regexp(t, want, string(out), command)
		}, time.Minute, 100*time.Millisecond)
	}

	call, withKey := find("--cacert"), find("apikey")
	withoutKey, _, _ := strings.Cut(withKey, " -H")
	prints(find("kubectl get"), "echo-tls")
	prints(call, `"backend":"echo"`)
	prints(find(gatewayHost), `"uri":"/new/page"`)
	prints(withKey, `"X-Consumer-Username":\["alice"\]`)
	prints(withoutKey+" -w '%{http_code}'", "401")
	prints(call+" -v", "CN ?= ?first")
	prints(find("kubectl apply"), "echo-tls")
	prints(call+" -v", "CN ?= ?second")
	prints(find("/metrics"), "refgate_held_objects")
	require.Contains(t, string(usersKong.Config()), sampleHost)

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.NoError(t, cmd.Wait())
	left, err := os.ReadDir(tmp)
	require.NoError(t, err)
	require.Empty(t, left, "files left behind")
	// Every child runs from a path under tmp, or has one among its arguments.
	prints("ps -A -o args | grep -c -- '"+tmp+"/[r]efgate' || true", "^0")
}
