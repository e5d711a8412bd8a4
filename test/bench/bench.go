package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/refgate/refgate/test/bench/report"
)

// memoryPerGarbageByte is what etcd, the API server and a peer take together.
const memoryPerGarbageByte = 15

// A bench measures rows, and saves the results after each cell.
type bench struct {
	*options
	machine     string
	contestants []*contestant
	results     *report.Results
	site        *site
	failures    []error
}

func (b *bench) measureRow(ctx context.Context, r row) error {
	progress("%s: %s", r.name, r.title)
	if r.cluster == "" || b.site != nil && b.site.name != r.cluster {
		b.closeSite()
	}
	result, err := b.newResult(r)
	if err != nil {
		return err
	}
	if b.site == nil {
		if b.site, err = openSite(ctx, r.cluster, r.gatewayAPI); err != nil {
			return err
		}
	}
	result.Setting = append(result.Setting, b.site.versions)
	if err := b.load(ctx, r, result.Cells[report.Refgate]); err != nil {
		return err
	}

	for _, c := range b.contestants {
		cell := result.Cells[c.name]
		if cell.Skipped != "" {
			progress("%s: %s is left out: %s", r.name, c.name, cell.Skipped)
			continue
		}
		took, err := b.measureCell(ctx, r, c, cell)
		if err != nil {
			return err
		}
		b.results.Put(result, rowNames())
		if err := b.results.Save(b.out); err != nil {
			return err
		}
		if b.profile && c.name == report.Refgate {
			if err := b.saveProfiles(ctx, r, c, took); err != nil {
				b.failures = append(b.failures, fmt.Errorf("%s: profile: %w", r.name, err))
			}
		}
	}
	result.Done = true
	progress("%s: took %s", r.name, time.Since(result.Started).Round(time.Second))
	b.results.Text(os.Stdout, result)
	return b.results.Save(b.out)
}

// newResult returns the row's empty cells, with those marked that will stay empty.
func (b *bench) newResult(r row) (*report.Row, error) {
	available, err := memoryInfo("MemAvailable")
	if err != nil {
		return nil, err
	}
	result := &report.Row{
		Name: r.name, Title: r.title, Metrics: r.metrics, Targets: r.targets,
		Started: time.Now().UTC(), Setting: []string{b.machine}, Cells: map[report.Controller]*report.Cell{},
	}
	for _, c := range b.contestants {
		cell := &report.Cell{Skipped: cmp.Or(c.missing, r.without[c.name])}
		if need := int64(r.garbage) * memoryPerGarbageByte; c.name != report.Refgate && need > available {
			cell.Skipped = cmp.Or(cell.Skipped, fmt.Sprintf("with it the row needs about %d GiB of free memory", need>>30+1))
		}
		if result.Cells[c.name] = cell; c.version != "" {
			result.Setting = append(result.Setting, c.version)
		}
	}
	return result, nil
}

// load fills the cluster. Ahead of any garbage it takes Refgate's figures
// without it, so that both sets come from one cluster.
func (b *bench) load(ctx context.Context, r row, ours *report.Cell) error {
	if err := b.site.addIngresses(ctx, cmp.Or(r.ingresses, population{groups: 2, perGroup: 1})); err != nil {
		return err
	}
	if r.garbage > 0 {
		var before report.Cell
		r.name += "-before"
		if _, err := b.measureCell(ctx, r, b.contestants[0], &before); err != nil {
			return err
		}
		ours.Samples = map[report.Metric]report.Samples{
			report.PeakRSSBefore:   before.Samples[report.PeakRSS],
			report.BytesReadBefore: before.Samples[report.BytesRead],
			report.StartBefore:     before.Samples[report.Start],
		}
	}
	if r.load != nil {
		if err := r.load(ctx, b.site); err != nil {
			return err
		}
	}
	// The API server is still filling its caches and collecting its own garbage.
	return pause(ctx, quietSpell)
}

// measureCell makes a controller's runs, and returns how long the last one took.
// What goes wrong with the controller is noted in the cell, and ends only its runs.
func (b *bench) measureCell(ctx context.Context, r row, c *contestant, cell *report.Cell) (took time.Duration, err error) {
	runs := b.runs
	if r.exercise != nil {
		runs = b.longRuns
	}
	if c.name != report.Refgate {
		runs = min(runs, b.peerRuns)
	}
	log, err := os.Create(filepath.Join(b.out, "logs", fmt.Sprintf("%s-%s.log", r.name, c.name)))
	if err != nil {
		return 0, err
	}
	defer log.Close()

	limited, cancel := context.WithTimeout(ctx, b.limit)
	defer cancel()
	for run := 1; run <= runs && cell.Stopped == ""; run++ {
		progress("%s: %s, run %d of %d", r.name, c.name, run, runs)
		start := time.Now()
		t := &trial{options: b.options, site: b.site, row: r, contestant: c, cell: cell, log: log}
		err := t.run(limited)
		took = time.Since(start)
		switch {
		case err == nil:
			continue
		case ctx.Err() != nil:
			return took, ctx.Err()
		case errors.Is(limited.Err(), context.DeadlineExceeded):
			cell.Stopped = fmt.Sprintf("did not finish run %d of %d within %s s", run, runs, report.Number(b.limit.Seconds()))
		default:
			// How far a broken run got says nothing of a whole one.
			cell.Stopped, cell.AtLeast = fmt.Sprintf("failed in run %d of %d", run, runs), nil
			b.failures = append(b.failures, fmt.Errorf("%s: %s: %w; see %s", r.name, c.name, err, log.Name()))
		}
		progress("%s: %s %s: %v", r.name, c.name, cell.Stopped, err)
	}
	// A cell that was measured without the Lease's traffic would not be comparable.
	return took, context.Cause(b.site.alive)
}

func (b *bench) closeSite() {
	if b.site != nil {
		b.site.close()
		b.site = nil
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
