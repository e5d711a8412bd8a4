package sandbox_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// The test runs itself as the parent, whose child inherits a pipe. The pipe
// ends only when both are gone.
func TestChildDiesWithKilledParent(t *testing.T) {
	t.Parallel()
	const asParent = "SANDBOX_TEST_AS_PARENT"
	if os.Getenv(asParent) != "" {
		child, err := sandbox.StartProcess("/bin/sh", []string{"-c", "echo started; exec sleep 120"}, os.Environ(), os.Stdout)
		require.NoError(t, err)
		<-child.Done()
		return
	}

	read, write, err := os.Pipe()
	require.NoError(t, err)
	defer read.Close()
	require.NoError(t, read.SetReadDeadline(time.Now().Add(time.Minute)))
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env, parent.Stdout = append(os.Environ(), asParent+"=1", "TMPDIR="+t.TempDir()), write
	require.NoError(t, parent.Start())
	require.NoError(t, write.Close())

	out := bufio.NewReader(read)
	line, err := out.ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "started\n", line)

	require.NoError(t, parent.Process.Kill())
	require.Error(t, parent.Wait())
	_, err = io.ReadAll(out)
	require.NoError(t, err, "the child outlived its parent")
}
