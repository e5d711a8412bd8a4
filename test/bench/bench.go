package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/refgate/refgate/test/bench/report"
)

// memoryPerGarbageByte is what etcd, the API server and a peer take together.
const memoryPerGarbageByte = 15

// A bench measures rows, and saves the results after each group of controllers.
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
	if skipped := result.Cells[report.Refgate].Skipped; skipped != "" {
		progress("%s: left out: %s", r.name, skipped)
		result.Done = true
		b.results.Put(result, rowNames())
		return nil
	}
	if r.overlay != "" {
		r.refgateEnv, err = shippedSettings(ctx, r.overlay)
		if err != nil {
			return err
		}
	}
	if b.site == nil {
		b.site, err = openSite(ctx, r.cluster, r.gatewayAPI)
		if err != nil {
			return err
		}
	}
	result.Setting = append(result.Setting, b.site.versions)
	if err := b.load(ctx, r, result); err != nil {
		return err
	}

	for _, group := range b.groups() {
		var entries []*entry
		for _, c := range group {
			cell := result.Cells[c.name]
			if cell.Skipped != "" {
				progress("%s: %s is left out: %s", r.name, c.name, cell.Skipped)
				continue
			}
			entries = append(entries, &entry{contestant: c, cell: cell})
		}
		if len(entries) == 0 {
			continue
		}
		if err := b.measureCells(ctx, r, entries); err != nil {
			return err
		}
		b.results.Put(result, rowNames())
		if err := b.results.Save(b.out); err != nil {
			return err
		}
		if first := entries[0]; b.profile && first.name == report.Refgate {
			if err := b.saveProfiles(ctx, r, first.contestant, first.lastRun); err != nil {
				b.failures = append(b.failures, fmt.Errorf("%s: profile: %w", r.name, err))
			}
		}
	}
	result.Done = true
	progress("%s: took %s", r.name, time.Since(result.Started).Round(time.Second))
	b.results.Text(os.Stdout, result)
	return b.results.Save(b.out)
}

// groups returns the contestants by who takes turns with whom: first Refgate and its baseline, then each other peer alone.
func (b *bench) groups() [][]*contestant {
	groups := [][]*contestant{nil}
	for _, c := range b.contestants {
		if c.name.IsRefgate() {
			groups[0] = append(groups[0], c)
		} else {
			groups = append(groups, []*contestant{c})
		}
	}
	return groups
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
		switch {
		case r.needsKong && b.results.Kong == "":
			cell.Skipped = "the row needs Kong itself"
		case c.name == report.KICSelector && !r.withSelector:
			cell.Skipped = "the row has no Secrets for its selector to make a difference to"
		}
		if need := int64(r.garbage) * memoryPerGarbageByte; !c.name.IsRefgate() && need > available {
			cell.Skipped = cmp.Or(cell.Skipped, fmt.Sprintf("with it the row needs about %d GiB of free memory", need>>30+1))
		}
		result.Cells[c.name] = cell
		if c.version != "" {
			result.Setting = append(result.Setting, c.version)
		}
	}
	return result, nil
}

// load fills the cluster. Ahead of any garbage it takes the figures of Refgate and
// its baseline without it, so that both sets come from one cluster.
func (b *bench) load(ctx context.Context, r row, result *report.Row) error {
	if err := b.site.addIngresses(ctx, cmp.Or(r.ingresses, population{groups: 2, perGroup: 1})); err != nil {
		return err
	}
	if r.garbage > 0 {
		var entries []*entry
		for _, c := range b.groups()[0] {
			entries = append(entries, &entry{contestant: c, cell: &report.Cell{}})
		}
		r.name += "-before"
		if err := b.measureCells(ctx, r, entries); err != nil {
			return err
		}
		for _, before := range entries {
			result.Cells[before.name].Samples = map[report.Metric]report.Samples{
				report.PeakRSSBefore:   before.cell.Samples[report.PeakRSS],
				report.BytesReadBefore: before.cell.Samples[report.BytesRead],
				report.StartBefore:     before.cell.Samples[report.Start],
			}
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

// An entry is one controller's part in one row.
type entry struct {
	*contestant
	cell *report.Cell
	log  *os.File
	// spent is the time that all its runs have taken, and lastRun that of the last one.
	spent, lastRun time.Duration
}

// measureCells makes the runs of a group of controllers. They take turns, and the
// order is reversed each time, so that a drift in the machine's speed favours none.
func (b *bench) measureCells(ctx context.Context, r row, entries []*entry) error {
	runs := b.runs
	if r.exercise != nil {
		runs = b.longRuns
	}
	if !entries[0].name.IsRefgate() {
		runs = min(runs, b.peerRuns)
	}
	for _, e := range entries {
		log, err := os.Create(filepath.Join(b.out, "logs", fmt.Sprintf("%s-%s.log", r.name, e.name)))
		if err != nil {
			return err
		}
		defer log.Close()
		e.log = log
	}

	order := slices.Clone(entries)
	for run := 1; run <= runs; run++ {
		for _, e := range order {
			if e.cell.Stopped != "" {
				continue
			}
			if err := b.measureRun(ctx, r, e, fmt.Sprintf("run %d of %d", run, runs)); err != nil {
				return err
			}
		}
		slices.Reverse(order)
	}
	// A cell that was measured without the Lease's traffic would not be comparable.
	return context.Cause(b.site.alive)
}

// measureRun makes one run. What goes wrong with the controller is noted in the cell, and ends only its runs.
func (b *bench) measureRun(ctx context.Context, r row, e *entry, run string) error {
	progress("%s: %s, %s", r.name, e.name, run)
	limited, cancel := context.WithTimeout(ctx, b.limit-e.spent)
	defer cancel()
	start := time.Now()
	t := &trial{options: b.options, site: b.site, row: r, contestant: e.contestant, cell: e.cell, log: e.log}
	err := t.run(limited)
	e.lastRun = time.Since(start)
	e.spent += e.lastRun
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		e.cell.Stopped = fmt.Sprintf("did not finish %s within %s s", run, report.Number(b.limit.Seconds()))
	default:
		// How far a broken run got says nothing of a whole one.
		e.cell.Stopped, e.cell.AtLeast = "failed in "+run, nil
		b.failures = append(b.failures, fmt.Errorf("%s: %s: %w; see %s", r.name, e.name, err, e.log.Name()))
	}
	progress("%s: %s %s: %v", r.name, e.name, e.cell.Stopped, err)
	return nil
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
