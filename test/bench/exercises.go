package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	// quietSpell outlasts Traefik's pause of two seconds between configs.
	quietSpell = 2100 * time.Millisecond
	// syncPeriod is KIC's tick, the longest cycle of any controller.
	syncPeriod = 3 * time.Second
	// churnInterval gives 100 rewrites a second.
	churnInterval = 10 * time.Millisecond
)

// phases returns one random moment in each nth of syncPeriod, in random order.
// A few samples then cover a controller's cycle evenly, as many free ones would.
func phases(n int) []time.Duration {
	slot := syncPeriod / time.Duration(n)
	phases := make([]time.Duration, n)
	for i, position := range rand.Perm(n) {
		phases[i] = time.Duration(position)*slot + rand.N(slot)
	}
	return phases
}

// timeChanges writes one object after each quiet spell, and times it from the
// moment that the write is sent.
func (t *trial) timeChanges(ctx context.Context, m report.Metric, change func() client.Object) error {
	for _, phase := range phases(t.samples) {
		if err := pause(ctx, quietSpell+phase); err != nil {
			return err
		}
		changed := change()
		start := time.Now()
		// The next controller must find what the site expects, even if this one's time is up.
		if err := t.site.Client.Update(context.WithoutCancel(ctx), changed); err != nil {
			return err
		}
		pushed, err := t.observer.await(ctx, &t.site.state)
		if err != nil {
			return fmt.Errorf("waiting for a change: %w", err)
		}
		t.cell.Add(m, pushed.Sub(start).Seconds())
	}
	return nil
}

func (t *trial) watchIdle(ctx context.Context) error {
	if err := pause(ctx, quietSpell); err != nil {
		return err
	}
	return t.cpuDuring(report.IdleCPU, func() error { return pause(ctx, t.window) })
}

// watchChurn rewrites objects for the length of the window.
func (t *trial) watchChurn(ctx context.Context, object func(i int) client.Object) error {
	if err := t.memory(report.PeakRSSBefore, t.process.PeakRSS); err != nil {
		return err
	}
	bytes := t.relay.bytes.Load()
	err := t.countPushes(func() error {
		if err := t.cpuDuring(report.ChurnCPU, func() error { return t.rewrite(ctx, object) }); err != nil {
			return err
		}
		return pause(ctx, afterglow)
	})
	if err == nil {
		t.cell.Add(report.ChurnBytes, float64(t.relay.bytes.Load()-bytes))
	}
	return err
}

// rewrite keeps to a schedule, so that one slow write does not lower the rate.
func (t *trial) rewrite(ctx context.Context, object func(i int) client.Object) error {
	writes, start := max(1, int(t.window/churnInterval)), time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for i := range writes {
		due := start.Add(time.Duration(i+1) * churnInterval)
		group.Go(func() error {
			if err := pause(ctx, time.Until(due)); err != nil {
				return err
			}
			return t.site.Client.Update(ctx, object(i))
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	t.cell.Add(report.ChurnRate, float64(writes)/time.Since(start).Seconds())
	return nil
}

func (t *trial) cpuDuring(m report.Metric, do func() error) error {
	start := time.Now()
	used, err := increase(func() (float64, error) { return cpuSeconds(t.process.PID()) }, do)
	if err == nil {
		t.cell.Add(m, used/time.Since(start).Seconds())
	}
	return err
}

func (t *trial) countPushes(do func() error) error {
	if t.admin == nil {
		return do()
	}
	pushes, err := increase(func() (float64, error) { return float64(t.admin.pushes.Load()), nil }, do)
	if err == nil {
		t.cell.Add(report.Pushes, pushes)
	}
	return err
}

// countTranslations reads a counter that Refgate and KIC both export.
func (t *trial) countTranslations(ctx context.Context, do func() error) error {
	if t.metricsAddr == "" {
		return do()
	}
	translations, err := increase(func() (float64, error) {
		const name = "ingress_controller_translation_count"
		text, err := get(ctx, "http://"+t.metricsAddr+"/metrics")
		if err != nil {
			return 0, err
		}
		metrics, err := sandbox.ParseMetrics(string(text))
		if err != nil {
			return 0, err
		}
		sum, found := metrics.Sum(name)
		if !found {
			return 0, fmt.Errorf("the controller does not export %s", name)
		}
		return sum, nil
	}, do)
	if err == nil {
		t.cell.Add(report.Translations, translations)
	}
	return err
}

// increase returns by how much a counter grows while do runs.
func increase(counter func() (float64, error), do func() error) (float64, error) {
	before, err := counter()
	if err != nil {
		return 0, err
	}
	if err := do(); err != nil {
		return 0, err
	}
	after, err := counter()
	return after - before, err
}

func get(ctx context.Context, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", url, resp.Status)
	}
	return io.ReadAll(resp.Body)
}
