// Package report holds the benchmark's figures, judges them against their
// targets, and renders them as text, Markdown and SVG.
package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Controller names a column.
type Controller string

// The controllers that are compared.
const (
	Refgate Controller = "Refgate"
	// Baseline is an earlier build of Refgate.
	Baseline Controller = "Baseline"
	KIC      Controller = "KIC"
	// KICSelector is KIC with --secret-label-selector, and that label on each referenced Secret.
	KICSelector Controller = "KIC, labelled"
	Traefik     Controller = "Traefik"
)

// IsRefgate reports whether the controller is a build of Refgate.
func (c Controller) IsRefgate() bool { return c == Refgate || c == Baseline }

// Results are all that a run has measured so far.
type Results struct {
	Size string `json:"size"`
	// Kong is the version of the Kong that took the configs, or "" if a recording Admin API did.
	Kong string `json:"kong,omitempty"`
	Rows []*Row `json:"rows"`
}

// Gateway names what took the configs.
func (r *Results) Gateway() string {
	if r.Kong == "" {
		return "a recording Admin API"
	}
	return "Kong " + r.Kong
}

// KongNote says whether Kong's own time is in the figures.
func (r *Results) KongNote() string {
	if r.Kong == "" {
		return "A recording Admin API stands in for Kong, so Kong's own reload time is in no figure."
	}
	return r.Gateway() + ", with one worker, took the configs. Times include its reload; memory and CPU are the controller's alone."
}

// A Row is one scenario.
type Row struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Metrics []Metric `json:"metrics"`
	Targets []Target `json:"targets"`

	Started time.Time `json:"started"`
	// Setting is the hardware and the versions. Each row has its own, so that a
	// run that is continued with another build says so.
	Setting []string             `json:"setting"`
	Cells   map[Controller]*Cell `json:"cells"`
	// Done is false if the run was cut short in this row.
	Done bool `json:"done"`
}

// A Cell is what one controller did in one row.
type Cell struct {
	Samples map[Metric]Samples `json:"samples,omitempty"`
	// AtLeast holds how far a figure had got when the controller was stopped.
	AtLeast map[Metric]float64 `json:"atLeast,omitempty"`
	// Stopped says why the controller did not make all its runs.
	Stopped string `json:"stopped,omitempty"`
	// Skipped says why it made none.
	Skipped string `json:"skipped,omitempty"`
}

// Add records a sample.
func (c *Cell) Add(m Metric, value float64) {
	if c.Samples == nil {
		c.Samples = map[Metric]Samples{}
	}
	c.Samples[m] = append(c.Samples[m], value)
}

// Reached records a lower bound.
func (c *Cell) Reached(m Metric, value float64) {
	if c.AtLeast == nil {
		c.AtLeast = map[Metric]float64{}
	}
	c.AtLeast[m] = value
}

// Row returns the row of that name, or nil.
func (r *Results) Row(name string) *Row {
	if i := slices.IndexFunc(r.Rows, func(row *Row) bool { return row.Name == name }); i >= 0 {
		return r.Rows[i]
	}
	return nil
}

// Put adds a row in place of any of its name, and sorts the rows as their names are in order.
func (r *Results) Put(row *Row, order []string) {
	r.Rows = append(slices.DeleteFunc(r.Rows, func(old *Row) bool { return old.Name == row.Name }), row)
	slices.SortStableFunc(r.Rows, func(a, b *Row) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
}

// cell returns an empty cell for what has not been measured.
func (r *Row) cell(c Controller) *Cell {
	if r == nil || r.Cells[c] == nil {
		return &Cell{}
	}
	return r.Cells[c]
}

// controllers returns those that any row has a cell for.
func (r *Results) controllers() []Controller {
	return slices.DeleteFunc([]Controller{Refgate, Baseline, KIC, KICSelector, Traefik}, func(c Controller) bool {
		return !slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Cells[c] != nil })
	})
}

// DataFile is the file that [Load] reads and [Results.Save] writes.
const DataFile = "results.json"

// Load reads the results that were saved in dir.
func Load(dir string) (*Results, error) {
	path := filepath.Join(dir, DataFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var r Results
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &r, nil
}

// Save writes the samples, the table and the chart to dir.
func (r *Results) Save(dir string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	var table, chart bytes.Buffer
	r.Markdown(&table)
	r.Chart(&chart)
	return errors.Join(
		replace(filepath.Join(dir, DataFile), append(data, '\n')),
		replace(filepath.Join(dir, "results.md"), table.Bytes()),
		replace(filepath.Join(dir, "chart.svg"), chart.Bytes()),
	)
}

// replace writes by rename, so that a run that is killed leaves whole files.
func replace(path string, data []byte) error {
	if err := os.WriteFile(path+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
