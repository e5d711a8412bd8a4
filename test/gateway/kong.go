package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	kongAdminPort = 8001
	// kongPatience allows for many Kongs that start at once on a small machine.
	kongPatience = 3 * time.Minute
)

// kong is the engine that runs Kong itself, with one worker.
type kong struct {
	command string
	options Options
	// ip is a loopback address of its own, so that its listeners can have their real ports.
	ip netip.Addr

	// database is nil for a DB-less Kong and for a data plane.
	database *postgres
	// role is nil unless it is one of a hybrid pair.
	role *hybridRole

	errorLog *kongLog
	// dir and process are set while it runs.
	dir     string
	process *sandbox.Process
}

var addressesTaken atomic.Uint32

// newLoopbackIP returns an address that nothing else in the network namespace has.
func newLoopbackIP() netip.Addr {
	n := addressesTaken.Add(1)
	return netip.AddrFrom4([4]byte{127, 255, byte(n >> 8), byte(n)})
}

func newKong(options Options, database *postgres) (*kong, error) {
	command, err := exec.LookPath(sandbox.KongCommand())
	if err != nil {
		return nil, fmt.Errorf("KONG does not name a kong command: %w", err)
	}
	if err := sandbox.CheckIsolated(); err != nil {
		return nil, err
	}
	return &kong{command: command, options: options, ip: newLoopbackIP(), database: database, errorLog: newKongLog()}, nil
}

func (k *kong) adminAddr() string      { return k.addr(Listener{Port: kongAdminPort}) }
func (k *kong) addr(l Listener) string { return net.JoinHostPort(k.ip.String(), strconv.Itoa(l.Port)) }
func (k *kong) log() string            { return k.errorLog.tail() }

func (k *kong) start() (err error) {
	k.dir, err = os.MkdirTemp("", "kong-")
	if err != nil {
		return err
	}
	env, err := k.writeSettings()
	if err != nil {
		return err
	}
	if k.database != nil {
		if err := k.database.ensureSchema(func() error { return k.migrate(env) }); err != nil {
			return err
		}
	}
	k.errorLog.forgetReloads()
	k.process, err = sandbox.StartProcess(k.command, []string{"start", "--conf", k.confFile()}, env, k.errorLog)
	if err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(context.Background(), 20*time.Millisecond, kongPatience, true, k.isUp)
}

// migrate makes Kong's tables in an empty database.
func (k *kong) migrate(env []string) error {
	process, err := sandbox.StartProcess(k.command, []string{"migrations", "bootstrap", "--conf", k.confFile()}, env, k.errorLog)
	if err != nil {
		return err
	}
	defer process.Kill()
	ctx, cancel := context.WithTimeout(context.Background(), kongPatience)
	defer cancel()
	if err := process.Wait(ctx); err != nil {
		return fmt.Errorf("kong migrations bootstrap: %w", err)
	}
	return nil
}

func (k *kong) isUp(ctx context.Context) (bool, error) {
	select {
	case <-k.process.Done():
		return false, errors.Join(errors.New("kong start exited"), k.process.Wait(ctx))
	default:
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+k.adminAddr()+"/status", http.NoBody)
	if err != nil {
		return false, err
	}
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return false, nil //nolint:nilerr // It does not listen yet.
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK, nil
}

// stop asks nginx to exit before it kills anything, so that the kong command removes its temporary files.
func (k *kong) stop() {
	if k.process != nil {
		if pid, err := k.masterPID(); err == nil && syscall.Kill(pid, syscall.SIGTERM) == nil {
			ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
			_ = k.process.Wait(ctx) // However it ends, it is killed next.
			cancel()
		}
		k.process.Kill()
	}
	_ = os.RemoveAll(k.dir)
	k.dir, k.process = "", nil
}

func (k *kong) masterPID() (int, error) {
	text, err := os.ReadFile(filepath.Join(k.dir, "pids", "nginx.pid"))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// awaitLoad waits for the worker. Kong answers 201 first, and then rebuilds its routers:
// one for HTTP, and one for streams if it has stream listeners.
func (k *kong) awaitLoad(ctx context.Context) error {
	routers := 1
	if k.listen(TCP, TLS, UDP) != "off" {
		routers++
	}
	ctx, cancel := context.WithTimeout(ctx, kongPatience)
	defer cancel()
	if err := k.errorLog.awaitReloads(ctx, routers); err != nil {
		return fmt.Errorf("waiting for Kong to apply a config: %w", err)
	}
	return nil
}
