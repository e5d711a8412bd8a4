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

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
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

// A session is a running sandbox command, and the guide that it has printed.
type session struct {
	t   *testing.T
	cmd *exec.Cmd
	// tmp is its directory for all files.
	tmp   string
	guide []string
}

// startSession runs the command as make does: under Kong, in a network namespace other than the test's.
func startSession(t *testing.T, env ...string) *session {
	binary, err := sandbox.Binary()
	require.NoError(t, err)
	s := &session{t: t, tmp: t.TempDir()}
	args := []string{os.Args[0], "-dir", filepath.Join(s.tmp, "with space")}
	if sandbox.KongCommand() != "" {
		args = slices.Insert(args, 0, sandbox.Path("hack", "isolate.sh"))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	s.cmd = exec.CommandContext(ctx, args[0], args[1:]...)
	s.cmd.Env = slices.Concat(os.Environ(), []string{asCommand + "=1", "TMPDIR=" + s.tmp, "REFGATE_BIN=" + binary}, env)
	s.cmd.Stderr = t.Output()
	stdout, err := s.cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, s.cmd.Start())
	t.Cleanup(func() { // Ends the copying to t.Output if the test fails early.
		cancel()
		_ = s.cmd.Wait()
	})

	lines := bufio.NewScanner(stdout)
	for lines.Scan() && !strings.HasPrefix(lines.Text(), "Ctrl-C") {
		s.guide = append(s.guide, lines.Text())
	}
	return s
}

// find returns the guide's first command that contains part.
func (s *session) find(part string) string {
	i := slices.IndexFunc(s.guide, func(line string) bool { return strings.HasPrefix(line, "  ") && strings.Contains(line, part) })
	require.GreaterOrEqual(s.t, i, 0, "the guide has no command with %q", part)
	return s.guide[i]
}

// prints types a command into a shell that was set up as the guide says, until its output matches want.
func (s *session) prints(command, want string) {
	s.t.Helper()
	openShell := "sh"
	if sandbox.KongCommand() != "" {
		openShell = s.find("nsenter")
	}
	typed := s.find("export ") + "\n" + command + "\n"
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		shell := exec.CommandContext(s.t.Context(), "sh", "-c", openShell)
		shell.Env = append(os.Environ(), "SHELL=/bin/sh")
		shell.Stdin = strings.NewReader(typed)
		out, err := shell.CombinedOutput()
		require.NoError(t, err, "%s\n%s", command, out)
		require.Regexp(t, want, string(out), command)
	}, time.Minute, 100*time.Millisecond)
}

func (s *session) interruptLeavesNothing() {
	require.NoError(s.t, s.cmd.Process.Signal(os.Interrupt))
	require.NoError(s.t, s.cmd.Wait())
	left, err := os.ReadDir(s.tmp)
	require.NoError(s.t, err)
	require.Empty(s.t, left, "files left behind")
	// Every child runs from a path under tmp, or has one among its arguments.
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		processes, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
		require.NoError(t, err)
		require.NotContains(t, string(processes), s.tmp)
	}, time.Minute, 100*time.Millisecond)
}

// The test follows the printed guide in a shell, as a user would.
func TestGuideWorks(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("needs curl")
	}
	var s *session
	if sandbox.KongCommand() != "" {
		s = startSession(t, "KONG_ADMIN_URL=")
		assert.Contains(t, strings.Join(s.guide, " "), "Traffic goes through Kong")
		s.prints(s.find("--cacert")+" -i", `(?i)via: .*kong/\d`)
	} else {
		usersKong, err := gateway.Start(gateway.Options{Flavor: "traditional"})
		require.NoError(t, err)
		defer usersKong.Stop()
		s = startSession(t, "KONG_ADMIN_URL="+usersKong.AdminURL())
		assert.Contains(t, strings.Join(s.guide, " "), "Traffic goes through a stand-in")
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			assert.Contains(t, string(usersKong.Config()), sampleHost)
		}, time.Minute, 100*time.Millisecond)
	}

	call, withKey := s.find("--cacert"), s.find("apikey")
	withoutKey, _, _ := strings.Cut(withKey, " -H")
	s.prints(s.find("kubectl get"), "echo-tls")
	s.prints(call, `"backend":"echo"`)
	s.prints(s.find(gatewayHost), `"uri":"/new/page"`)
	s.prints(withKey, `"X-Consumer-Username":\["alice"\]`)
	s.prints(withoutKey+" -w '%{http_code}'", "401")
	s.prints(call+" -v", "CN ?= ?first")
	s.prints(s.find("kubectl apply"), "echo-tls")
	s.prints(call+" -v", "CN ?= ?second")
	s.prints(s.find("Host: "+sampleHost), `"backend":"echo"`)
	s.prints(s.find("second-backend.yaml"), "endpointslice")
	s.prints(s.find("Host: second."), `"backend":"second"`)
	s.prints(s.find("refgate explain"), `Outcome +.*401`)
	s.prints(s.find("refgate refs"), `Secret default/echo-tls +present`)
	s.prints(s.find("/metrics"), "refgate_held_objects")
	s.interruptLeavesNothing()
}

func TestKongAndAdminURLTogetherAreRefused(t *testing.T) {
	t.Setenv("KONG", "kong")
	t.Setenv("KONG_ADMIN_URL", "http://127.0.0.1:8001")
	require.ErrorContains(t, run(t.Context(), t.TempDir(), "off", nil), "KONG and KONG_ADMIN_URL are both set")
}
