package main

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/bench/report"
)

// churnBesideShards runs the shards beside the trial's unsharded controller, so that all see the very same edits.
func (t *trial) churnBesideShards(ctx context.Context, apps int) error {
	var relays []*relay
	for shard := range shards {
		own := &trial{options: t.options, site: t.site, row: t.row, contestant: t.contestant, log: t.log}
		own.row.refgateArgs = append(slices.Clip(t.row.refgateArgs), fmt.Sprintf("--watch-label-selector=%s=%d", shardLabel, shard))
		defer own.stop()
		if _, err := own.start(); err != nil {
			return err
		}
		share := &state{marks: marks{}}
		for i := shard; i < apps; i += shards {
			share.marks[appPath(i)] = true
		}
		if _, err := own.observer.await(ctx, share); err != nil {
			return fmt.Errorf("waiting for shard %d: %w", shard, err)
		}
		relays = append(relays, own.relay)
	}
	if err := pause(ctx, afterglow); err != nil {
		return err
	}
	read, err := increase(func() (bytes float64, _ error) {
		for _, r := range relays {
			bytes += float64(r.bytes.Load())
		}
		return bytes, nil
	}, func() error {
		return t.watchChurn(ctx, func(i int) client.Object { return editedAppIngress(i % apps) })
	})
	if err == nil {
		t.cell.Add(report.ShardBytes, read)
	}
	return err
}
