package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// A tether makes a child die with this process, however this process ends.
//
// envtest gives its children process groups of their own and no way to set a
// parent-death signal, which only Linux has anyway. So a child is started
// through tether.sh, which leaves a watcher in the child's process group. The
// watcher reads a FIFO whose only writer is this process, and kills the group
// at end of file.
type tether struct {
	path     string // What to execute, in a new process group, instead of the program.
	lifeline *os.File
}

func newTether(program string) (*tether, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "refgate-tether-")
	if err != nil {
		return nil, err
	}
	name, fifo := filepath.Base(program), filepath.Join(dir, "lifeline")
	t := &tether{path: filepath.Join(dir, name)}
	err = errors.Join(
		os.Mkdir(filepath.Join(dir, "program"), 0o700),
		os.Symlink(program, filepath.Join(dir, "program", name)),
		os.Symlink(Path("test", "sandbox", "tether.sh"), t.path),
		syscall.Mkfifo(fifo, 0o600),
	)
	if err == nil {
		// Opening for writing only would wait for a reader.
		t.lifeline, err = os.OpenFile(fifo, os.O_RDWR, 0)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return t, nil
}

// pid returns the process ID of the child, once that runs.
func (t *tether) pid() (int, error) {
	text, err := os.ReadFile(filepath.Join(filepath.Dir(t.path), "pid"))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// cut kills the child, if it still runs. It may be called more than once.
func (t *tether) cut() {
	if t == nil {
		return
	}
	_ = os.RemoveAll(filepath.Dir(t.path))
	_ = t.lifeline.Close()
}
