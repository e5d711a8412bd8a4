package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/sandbox"
)

// afterglow is how long a controller runs on after its first complete config, so
// that what it does next counts towards its memory and its bytes.
const afterglow = time.Second

// A trial is one run of one controller: a new process, and a Kong with no config.
type trial struct {
	*options
	site       *site
	row        row
	contestant *contestant
	cell       *report.Cell
	log        io.Writer
	// beside, if set, runs from the controller's start, and the trial waits for it.
	beside func(context.Context) error
	// last, if set, runs just before the controller is stopped.
	last func(context.Context) error

	relay       *relay
	process     *sandbox.Process
	kubeconfig  string
	metricsAddr string    // Empty for Traefik.
	admin       *recorder // Nil for Traefik, and in a row with a database, which has postgres instead.
	postgres    *postgresKong
	observer    observer
	// serverBefore is taken only for a row that reports the API server's side.
	serverBefore serverCost
}

// An observer tells when a controller has put a state of the cluster into effect.
type observer interface {
	await(ctx context.Context, want *state) (time.Time, error)
}

func (t *trial) run(ctx context.Context) (err error) {
	if t.row.prepare != nil {
		if err := t.row.prepare(ctx, t.site); err != nil {
			return err
		}
	}
	if slices.Contains(t.row.metrics, report.ServerCPU) {
		t.serverBefore, err = t.site.serverCost(ctx)
		if err != nil {
			return err
		}
	}
	defer t.stop()
	start, err := t.start()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() { cancel(errors.Join(errors.New("the controller exited"), t.process.Wait(ctx))) }()

	if err := t.measure(ctx, start); err != nil {
		if peak, err := t.process.PeakRSS(); err == nil {
			t.cell.Reached(report.PeakRSS, float64(peak))
		}
		return err
	}
	return nil
}

// start starts the controller and what it talks to, and returns when. Whatever its result, the caller calls stop.
func (t *trial) start() (started time.Time, err error) {
	t.relay, err = startRelay(t.site.address, t.row.latency)
	if err != nil {
		return started, err
	}
	t.kubeconfig = filepath.Join(t.site.Dir, "controller-"+t.relay.address()+".kubeconfig")
	config := *t.site.account(t.contestant.name).Config
	config.Host = "https://" + t.relay.address()
	if err := sandbox.WriteKubeconfig(t.kubeconfig, &config); err != nil {
		return started, err
	}
	args, env, err := t.contestant.configure(t)
	if err != nil {
		return started, err
	}
	started = time.Now()
	t.process, err = sandbox.StartProcess(t.contestant.path, args, env, t.log)
	return started, err
}

func (t *trial) stop() {
	if t.process != nil {
		t.process.Kill()
	}
	if t.admin != nil {
		t.admin.close()
	}
	if t.postgres != nil {
		t.postgres.close()
	}
	if t.relay != nil {
		t.relay.close()
	}
}

func (t *trial) measure(ctx context.Context, start time.Time) error {
	besideDone := make(chan error, 1)
	if t.beside != nil {
		go func() { besideDone <- t.beside(ctx) }()
	} else {
		besideDone <- nil
	}

	complete, err := t.observer.await(ctx, &t.site.state)
	if err != nil {
		t.cell.Reached(report.Start, time.Since(start).Seconds())
		t.cell.Reached(report.BytesRead, float64(t.relay.bytes.Load()))
		return fmt.Errorf("waiting for the first complete config: %w", err)
	}
	t.cell.Add(report.Start, complete.Sub(start).Seconds())
	if slices.Contains(t.row.metrics, report.StartCPU) {
		used, err := cpuSeconds(t.process.PID())
		if err != nil {
			return err
		}
		t.cell.Add(report.StartCPU, used)
	}
	if err := pause(ctx, afterglow); err != nil {
		return err
	}
	t.cell.Add(report.BytesRead, float64(t.relay.bytes.Load()))
	if slices.Contains(t.row.metrics, report.ServerCPU) {
		after, err := t.site.serverCost(ctx)
		if err != nil {
			return err
		}
		t.cell.Add(report.ServerCPU, after.cpuSeconds-t.serverBefore.cpuSeconds)
		t.cell.Add(report.EtcdSecrets, after.secretsFromEtcd-t.serverBefore.secretsFromEtcd)
	}

	if t.row.exercise != nil {
		if err := t.row.exercise(ctx, t); err != nil {
			return err
		}
	}
	if t.admin != nil {
		t.cell.Add(report.ConfigSize, float64(len(t.admin.latest.Load().body)))
	}
	// The kernel brings the peak up to date lazily, so it is read last.
	err = errors.Join(
		t.memory(report.FinalRSS, t.process.RSS), t.memory(report.PeakRSS, t.process.PeakRSS),
		t.memory(report.PeakAnonymous, func() (int64, error) { return peakAnonymous(t.process) }),
	)
	if err != nil {
		return err
	}
	if err := <-besideDone; err != nil || t.last == nil {
		return err
	}
	return t.last(ctx)
}

func (t *trial) memory(m report.Metric, read func() (int64, error)) error {
	bytes, err := read()
	if err == nil {
		t.cell.Add(m, float64(bytes))
	}
	return err
}
