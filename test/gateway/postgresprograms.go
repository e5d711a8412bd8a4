package gateway

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/refgate/refgate/test/sandbox"
)

// nobody is the ID of the user and of the group that root runs PostgreSQL as, since PostgreSQL refuses to run as root.
const nobody = 65534

// postgresPrograms runs the programs of one installation of PostgreSQL.
type postgresPrograms struct {
	bin string
	// setpriv is the program that gives up root's rights, or "" for an ordinary user.
	setpriv string
}

var findPostgres = sync.OnceValues(func() (*postgresPrograms, error) {
	link, err := sandbox.Tool("postgres")
	if err != nil {
		return nil, err
	}
	server, err := filepath.EvalSymlinks(link)
	if err != nil {
		return nil, err
	}
	programs := &postgresPrograms{bin: filepath.Dir(server)}
	if os.Geteuid() == 0 {
		programs.setpriv, err = exec.LookPath("setpriv")
		if err != nil {
			return nil, fmt.Errorf("root needs setpriv from util-linux to run PostgreSQL as the user nobody: %w", err)
		}
	}
	return programs, nil
})

// postgresEnv leaves out the user's PG* variables, which could lead a client to another server.
func postgresEnv() []string { return []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C"} }

// makeDir returns a new temporary directory that the programs can write to.
func (p *postgresPrograms) makeDir() (string, error) {
	dir, err := os.MkdirTemp("", "postgres-")
	if err != nil || p.setpriv == "" {
		return dir, err
	}
	return dir, os.Chown(dir, nobody, nobody)
}

// command returns what to execute for one of the programs.
func (p *postgresPrograms) command(name string, args ...string) (string, []string) {
	program := filepath.Join(p.bin, name)
	if p.setpriv == "" {
		return program, args
	}
	return p.setpriv, append([]string{fmt.Sprint("--reuid=", nobody), fmt.Sprint("--regid=", nobody), "--clear-groups", program}, args...)
}

// run runs one of the programs to its end, and returns its output.
func (p *postgresPrograms) run(input []byte, name string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), kongPatience)
	defer cancel()
	path, args := p.command(name, args...)
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir, cmd.Env = "/", postgresEnv()
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	out, err := cmd.Output()
	if err == nil {
		return out, nil
	}
	if p.setpriv != "" && bytes.Contains(complaints.Bytes(), []byte("Permission denied")) {
		err = errors.Join(err, fmt.Errorf("the user nobody must be able to enter %s and %s", p.bin, os.TempDir()))
	}
	return nil, fmt.Errorf("%s: %w\n%s", name, err, &complaints)
}
