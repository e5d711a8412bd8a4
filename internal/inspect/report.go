package inspect

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// Report is a list of references, ready to be printed.
type Report struct {
	References []Reference
	// IfDeleted is what deleting their targets would break.
	IfDeleted []model.Finding
	// LeftOut are the objects that may belong in either list, and are in neither.
	LeftOut []Omission
}

// Table returns the report for a terminal.
func (r Report) Table() []byte {
	var rows [][]string
	for _, ref := range r.References {
		rows = append(rows, []string{ref.Referrer.String(), ref.Field, ref.Target.String(), ref.State, ref.Reason})
	}
	out := table([]string{"REFERRER", "FIELD", "TARGET", "STATE", "REASON"}, rows)
	if len(out) > 0 && len(r.IfDeleted) > 0 {
		out = append(out, '\n')
	}
	return append(out, r.IfDeletedTable()...)
}

// IfDeletedTable returns the last part of Table.
func (r Report) IfDeletedTable() []byte {
	if len(r.IfDeleted) == 0 {
		return nil
	}
	return fmt.Appendf(nil, "If it were deleted:\n%s", FindingsTable(r.IfDeleted))
}

// OmissionsTable returns omissions for a terminal.
func OmissionsTable(omissions []Omission) []byte {
	var rows [][]string
	for _, o := range omissions {
		var targets []string
		for _, target := range o.Targets {
			targets = append(targets, target.String())
		}
		rows = append(rows, []string{o.Object.String(), o.Reason, strings.Join(targets, ", ")})
	}
	return table([]string{"OBJECT", "REASON", "REFERENCES"}, rows)
}

// FindingsTable returns findings for a terminal.
func FindingsTable(findings []model.Finding) []byte {
	var rows [][]string
	for _, f := range findings {
		rows = append(rows, []string{f.Object.String(), f.Severity.String(), f.Message})
	}
	return table([]string{"OBJECT", "SEVERITY", "FINDING"}, rows)
}

func table(header []string, rows [][]string) []byte {
	if len(rows) == 0 {
		return nil
	}
	var padded, out bytes.Buffer
	w := tabwriter.NewWriter(&padded, 0, 0, 3, ' ', 0)
	for _, row := range append([][]string{header}, rows...) {
		for _, cell := range row {
			_, _ = fmt.Fprint(w, printable(cell), "\t") // A buffer takes everything.
		}
		_, _ = fmt.Fprintln(w)
	}
	_ = w.Flush()
	for line := range bytes.Lines(padded.Bytes()) {
		out.Write(bytes.TrimRight(line, " \n"))
		out.WriteByte('\n')
	}
	return out.Bytes()
}

// printable keeps a name that a tenant chose from forging a row or driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// notation is the formats of a graph language. An edge takes two nodes' numbers and a label.
type notation struct {
	head, node, edge, brokenEdge, tail string
	quote                              func(string) string
}

// DOT returns the references as a graph for Graphviz.
func (r Report) DOT() []byte {
	return r.graph(notation{
		head:       "digraph references {\n  rankdir=LR\n  node [shape=box]\n",
		node:       "  n%d [label=%s]\n",
		edge:       "  n%d -> n%d [label=%s]\n",
		brokenEdge: "  n%d -> n%d [label=%s, color=red, style=dashed]\n",
		tail:       "}\n",
		quote:      strconv.Quote,
	})
}

// Mermaid returns the references as a Mermaid flowchart.
func (r Report) Mermaid() []byte {
	escaper := strings.NewReplacer("#", "#35;", `"`, "#34;", "<", "#60;", ">", "#62;", "&", "#38;", "`", "#96;", "%", "#37;")
	return r.graph(notation{
		head:       "flowchart LR\n",
		node:       "  n%d[%s]\n",
		edge:       "  n%[1]d -->|%[3]s| n%[2]d\n",
		brokenEdge: "  n%[1]d -.->|%[3]s| n%[2]d\n",
		quote:      func(text string) string { return `"` + escaper.Replace(text) + `"` },
	})
}

func (r Report) graph(n notation) []byte {
	out, numbers := []byte(n.head), map[object.ID]int{}
	for _, ref := range r.References {
		for _, id := range []object.ID{ref.Referrer, ref.Target} {
			if numbers[id] == 0 {
				numbers[id] = len(numbers) + 1
				out = fmt.Appendf(out, n.node, numbers[id], n.quote(printable(id.String())))
			}
		}
		edge, label := n.edge, ref.Field
		if ref.Broken() {
			edge, label = n.brokenEdge, ref.Field+": "+ref.State
		}
		out = fmt.Appendf(out, edge, numbers[ref.Referrer], numbers[ref.Target], n.quote(label))
	}
	return append(out, n.tail...)
}
