package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// stopTimeout is how long a process gets between SIGTERM and SIGKILL.
const stopTimeout = 30 * time.Second

// A Process is a child that dies with this process.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
	err  error // Set before done is closed.
}

// StartProcess runs the program at path with exactly the environment env, and
// sends both its output streams to out.
func StartProcess(path string, args, env []string, out io.Writer) (*Process, error) {
	tether, err := newTether(path)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(tether.path, args...)
	cmd.Env = append([]string{}, env...) // A nil Env would inherit ours.
	cmd.Stdout, cmd.Stderr = out, out
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		tether.cut()
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	p := &Process{cmd: cmd, done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		tether.cut()
		close(p.done)
	}()
	return p, nil
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed once the process has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the process to exit, and returns an [*exec.ExitError] unless
// its status was 0.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Stop sends SIGTERM and waits. It is an error if the process exits with a
// status other than 0, or has to be killed.
func (p *Process) Stop() error {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // Fails only if it has exited already.
	select {
	case <-p.done:
		return p.err
	case <-time.After(stopTimeout):
		p.Kill()
		return fmt.Errorf("still running %s after SIGTERM", stopTimeout)
	}
}

// Kill sends SIGKILL to the process and its children, and waits.
func (p *Process) Kill() {
	select {
	case <-p.done:
		return
	default:
	}
	_ = syscall.Kill(-p.PID(), syscall.SIGKILL) // Fails only if all have just exited.
	<-p.done
}

// Signal sends a signal to the process, and not to its children.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Freeze stops the process where it is, as a paused container or a starved node would.
func (p *Process) Freeze() error { return p.cmd.Process.Signal(syscall.SIGSTOP) }

// Thaw lets a frozen process go on.
func (p *Process) Thaw() error { return p.cmd.Process.Signal(syscall.SIGCONT) }

// PeakRSS returns the most memory, in bytes, that the running process has had
// resident. It needs Linux's /proc.
func (p *Process) PeakRSS() (int64, error) { return p.memory("VmHWM:") }

// RSS returns the memory, in bytes, that the running process has resident. It
// needs Linux's /proc.
func (p *Process) RSS() (int64, error) { return p.memory("VmRSS:") }

func (p *Process) memory(field string) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(status)) {
		if words := strings.Fields(line); len(words) == 3 && words[0] == field {
			kib, err := strconv.ParseInt(words[1], 10, 64)
			return kib << 10, err
		}
	}
	return 0, fmt.Errorf("process %d reports no %s", p.PID(), field)
}

// output collects what a child writes, and may be read meanwhile.
type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

var portsTaken sync.Map

// FreeAddr returns a loopback address for a child to listen on. The port is
// below the range from which kernels serve port 0 and outgoing connections, so
// it stays free while the child starts or restarts.
func FreeAddr() (string, error) {
	const first, last = 10_000, 32_000
	for range 100 {
		addr := net.JoinHostPort("127.0.0.1", strconv.Itoa(first+rand.IntN(last-first)))
		if _, taken := portsTaken.LoadOrStore(addr, true); taken {
			continue
		}
		if l, err := net.Listen("tcp", addr); err == nil {
			return addr, l.Close()
		}
	}
	return "", errors.New("no free loopback port")
}
