package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/gateway"
)

// firstMovedPort is above the apps' ports, and below those that Kong's own connections take on the same address.
const firstMovedPort = 30_000

// timeEndpointMoves is timeEndpointChanges for a Kong with a database, where the new endpoint really listens.
func (t *trial) timeEndpointMoves(ctx context.Context) error {
	// Kong may still have a rebuild to make for the first sync's last writes.
	if err := pause(ctx, gateway.KongDefaultFrequency); err != nil {
		return err
	}
	for _, phase := range phases(t.samples) {
		if err := pause(ctx, quietSpell+phase); err != nil {
			return err
		}
		if err := t.timeEndpointMove(ctx); err != nil {
			return err
		}
	}
	return nil
}

// afterArrival is the time that a controller gets to delete the old target, once the new one answers.
const afterArrival = time.Second

// timeEndpointMove takes its figures from the moment that the write is sent until the new endpoint answers, and counts calls for longer.
func (t *trial) timeEndpointMove(ctx context.Context) error {
	t.site.endpointChanges++
	app, port := rand.N(len(t.site.appPorts)), int32(firstMovedPort+t.site.endpointChanges)
	if err := t.postgres.backends.listen(port); err != nil {
		return err
	}
	var start, arrived time.Time
	used, err := increase(t.postgres.cpuSeconds, func() error {
		start = time.Now()
		// The next controller must find what the site expects, even if this one's time is up.
		if err := t.site.Client.Update(context.WithoutCancel(ctx), appSlice(app, port)); err != nil {
			return err
		}
		t.site.appPorts[app] = port
		if err := t.postgres.awaitApp(ctx, &t.site.state, app); err != nil {
			return fmt.Errorf("waiting for a change: %w", err)
		}
		arrived = time.Now()
		return nil
	})
	if err != nil {
		return err
	}
	if err := pause(ctx, afterArrival); err != nil {
		return err
	}
	writes, reads := t.postgres.countCalls(start)
	t.cell.Add(report.EndpointTraffic, arrived.Sub(start).Seconds())
	t.cell.Add(report.KongChangeCPU, used)
	t.cell.Add(report.AdminWrites, float64(writes))
	t.cell.Add(report.AdminReads, float64(reads))
	return nil
}
