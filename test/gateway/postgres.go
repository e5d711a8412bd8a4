package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	postgresUser = "kong"
	// postgresDatabase is the one that initdb makes.
	postgresDatabase = "postgres"
)

// postgres is a PostgreSQL server for one gateway, so that a test can stop it without harm to others.
// It asks for no password: like Kong, it runs only inside the network namespace.
type postgres struct {
	ip netip.Addr

	mu sync.Mutex
	// dir is set from create to remove, and process while the server runs.
	dir       string
	programs  *postgresPrograms
	process   *sandbox.Process
	hasSchema bool
}

func newPostgres() *postgres { return &postgres{ip: newLoopbackIP()} }

func (p *postgres) exists() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.dir != ""
}

// create starts the server with an empty database. Whatever its result, the caller calls remove in the end.
func (p *postgres) create() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.programs, err = findPostgres()
	if err != nil {
		return err
	}
	p.dir, err = p.programs.makeDir()
	if err != nil {
		return err
	}
	_, err = p.programs.run(nil, "initdb",
		"--pgdata="+p.dataDir(), "--username="+postgresUser, "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	if err != nil {
		return err
	}
	return p.startLocked()
}

func (p *postgres) dataDir() string { return filepath.Join(p.dir, "data") }

// client runs a program that connects to the database.
func (p *postgres) client(input []byte, name string, args ...string) ([]byte, error) {
	connection := []string{"--host=" + p.ip.String(), "--username=" + postgresUser, "--dbname=" + postgresDatabase}
	return p.programs.run(input, name, append(connection, args...)...)
}

func (p *postgres) start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dir == "" {
		return errors.New("the gateway is stopped, and its database is gone")
	}
	if p.process != nil {
		return nil
	}
	return p.startLocked()
}

func (p *postgres) startLocked() error {
	log := newKongLog() // It keeps the last lines of any program.
	path, args := p.programs.command("postgres", "-D", p.dataDir(), "-h", p.ip.String(),
		"-c", "unix_socket_directories=",
		"-c", "dynamic_shared_memory_type=mmap", // A server that is killed then leaves nothing in /dev/shm.
	)
	process, err := sandbox.StartProcess(path, args, postgresEnv(), log)
	if err != nil {
		return err
	}
	isUp := func(ctx context.Context) (bool, error) {
		select {
		case <-process.Done():
			return false, errors.Join(errors.New("it exited"), process.Wait(ctx))
		default:
		}
		_, notReady := p.client(nil, "pg_isready")
		return notReady == nil, nil
	}
	err = wait.PollUntilContextTimeout(context.Background(), 20*time.Millisecond, kongPatience, true, isUp)
	if err != nil {
		process.Kill()
		return fmt.Errorf("start PostgreSQL: %w\n%s", err, log.tail())
	}
	p.process = process
	return nil
}

// stop asks for a fast shutdown. After SIGTERM, PostgreSQL would wait for Kong to close its connections.
func (p *postgres) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endLocked(syscall.SIGINT)
}

// remove asks for an immediate shutdown, which saves nothing, and deletes the data.
func (p *postgres) remove() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endLocked(syscall.SIGQUIT)
	_ = os.RemoveAll(p.dir)
	p.dir, p.hasSchema = "", false
}

func (p *postgres) endLocked(signal syscall.Signal) {
	if p.process == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_ = p.process.Signal(signal) // Fails only if it has exited already.
	_ = p.process.Wait(ctx)      // However it ends, it is killed next.
	p.process.Kill()
	p.process = nil
}
