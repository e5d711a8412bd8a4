package report

import (
	"fmt"
	"html"
	"io"
	"slices"
)

// A panel is one figure of one row, with a bar for each controller.
type panel struct {
	row    string
	metric Metric
}

var headlines = []panel{
	{"secrets-1mb", PeakRSS}, {"secrets-1mb", Start},
	{"clean", PeakRSS}, {"rotation", Change},
	{"ingresses", PeakRSS}, {"ingresses", Change},
}

// The chart has no background, and an image cannot ask the page for its theme.
// So all colours are mid-tones, which read on both white and near-black.
const (
	ink      = "#737d89"
	ourBar   = "#1f8f6b"
	theirBar = "#8b949e"
)

const (
	columns     = 2
	panelWidth  = 420
	labelWidth  = 92
	longestBar  = 220
	headingRoom = 46
	barPitch    = 24
	panelGap    = 22
)

// Chart draws those of the headline figures that have been measured.
func (r *Results) Chart(w io.Writer) {
	panels := slices.DeleteFunc(slices.Clone(headlines), func(p panel) bool {
		return len(r.Row(p.row).cell(Refgate).Samples[p.metric]) == 0
	})
	panelHeight := headingRoom + barPitch*len(r.controllers()) + panelGap
	width, height := columns*panelWidth, (len(panels)+columns-1)/columns*panelHeight+24

	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`+
		` font-family="-apple-system, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif" font-size="13" fill="%s">`+"\n", width, height, ink)
	fmt.Fprintln(w, "<title>Memory and speed of Refgate and its peers</title>")
	for i, p := range panels {
		fmt.Fprintf(w, `<g transform="translate(%d %d)">`+"\n", i%columns*panelWidth+4, i/columns*panelHeight+4)
		r.draw(w, p)
		fmt.Fprintln(w, "</g>")
	}
	reload := "Kong's own reload time is not included."
	if r.Kong != "" {
		reload = "Times include the reload of " + html.EscapeString(r.Gateway()) + "."
	}
	fmt.Fprintf(w, `<text x="4" y="%d" font-size="12">Medians; shorter is better. Each panel has its own linear scale. %s</text>`+"\n",
		height-8, reload)
	fmt.Fprintln(w, "</svg>")
}

func (r *Results) draw(w io.Writer, p panel) {
	row := r.Row(p.row)
	fmt.Fprintf(w, `<text y="14" font-size="15" font-weight="600">%s</text>`+"\n", p.metric)
	fmt.Fprintf(w, `<text y="33" font-size="12">%s</text>`+"\n", html.EscapeString(row.Title))

	var most float64
	for _, c := range r.controllers() {
		value, _ := row.cell(c).bar(p.metric)
		most = max(most, value)
	}
	for i, c := range r.controllers() {
		y := headingRoom + i*barPitch
		colour, emphasis := theirBar, ""
		if c == Refgate {
			colour, emphasis = ourBar, fmt.Sprintf(` fill="%s" font-weight="600"`, ourBar)
		}
		fmt.Fprintf(w, `<text y="%d"%s>%s</text>`+"\n", y+13, emphasis, c)
		value, label := row.cell(c).bar(p.metric)
		x := float64(labelWidth)
		if value > 0 {
			length := max(2, longestBar*value/most)
			fmt.Fprintf(w, `<rect x="%d" y="%d" width="%.1f" height="16" rx="1" fill="%s"/>`+"\n", labelWidth, y, length, colour)
			x += length + 7
		}
		fmt.Fprintf(w, `<text x="%.1f" y="%d"%s>%s</text>`+"\n", x, y+13, emphasis, label)
	}
}

func (c *Cell) bar(m Metric) (value float64, label string) {
	switch samples := c.Samples[m]; {
	case len(samples) > 0:
		return samples.Median(), m.Format(samples.Median())
	case c.Stopped != "":
		return 0, c.figure(m)
	default:
		return 0, "not measured"
	}
}
