package main

import (
	"context"
	"fmt"
	"time"

	"github.com/refgate/refgate/test/bench/report"
)

const (
	endpointChurnInterval = 500 * time.Millisecond
	// endpointChurnWindows makes the churn last, so that its first seconds do not decide the figure.
	endpointChurnWindows = 3
)

// timeEndpointChanges also takes the controller's CPU time for each, with the quiet spell before it, in which it collects its garbage.
func (t *trial) timeEndpointChanges(ctx context.Context) error {
	if err := pause(ctx, quietSpell); err != nil {
		return err
	}
	used, err := increase(func() (float64, error) { return cpuSeconds(t.process.PID()) }, func() error {
		return t.timeChanges(ctx, report.EndpointChange, t.site.newEndpoint)
	})
	if err == nil {
		t.cell.Add(report.ChangeCPU, used/float64(t.samples))
	}
	return err
}

// churnEndpoints takes Kong's CPU time from the first change until it has the last, and divides that by how long the changes went on.
func (t *trial) churnEndpoints(ctx context.Context) error {
	if err := pause(ctx, quietSpell+syncPeriod); err != nil {
		return err
	}
	length := endpointChurnWindows * t.window
	return t.countPushes(func() error {
		used, err := increase(t.admin.kongCPUSeconds, func() error { return t.changeEndpointsFor(ctx, length) })
		if err == nil {
			t.cell.Add(report.KongCPU, used/length.Seconds())
		}
		return err
	})
}

func (t *trial) changeEndpointsFor(ctx context.Context, length time.Duration) error {
	start := time.Now()
	for i := range length / endpointChurnInterval {
		if err := pause(ctx, time.Until(start.Add(i*endpointChurnInterval))); err != nil {
			return err
		}
		// The next controller must find what the site expects, even if this one's time is up.
		if err := t.site.Client.Update(context.WithoutCancel(ctx), t.site.newEndpoint()); err != nil {
			return err
		}
	}
	if _, err := t.observer.await(ctx, &t.site.state); err != nil {
		return fmt.Errorf("waiting for the last change: %w", err)
	}
	return nil
}
