package explain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/refgate/refgate/internal/model/routing"
)

// JSON returns the explanation for programs.
func (e *Explanation) JSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(e)
	return out.Bytes(), err
}

// Text returns the explanation for people. The outcome is first, and the rest follows the request's way.
func (e *Explanation) Text() []byte {
	var out bytes.Buffer
	section := func(heading string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintf(&out, "%-13s%s\n", heading, printable(line))
			heading = ""
		}
	}
	section("Request", e.Method+" "+e.URL)
	section("Outcome", e.outcome()...)
	section("Not known", flatten(e.Doubts, func(d Doubt) []string { return []string{d.Reason} })...)
	out.WriteByte('\n')
	if e.Fleet != nil {
		section("Fleet", "the Kongs of "+e.Fleet.String())
	}
	section("Listener", flatten(e.Listeners, Listener.lines)...)
	if e.Certificate != nil {
		section("Certificate", e.Certificate.lines()...)
	}
	if e.Route != nil {
		names := append([]string{e.Route.Name}, e.Route.OtherNames...)
		section("Route", e.Route.lines("Kong route "+strings.Join(names, " or "))...)
	} else {
		section("Route", "none for the path "+escape(e.Path))
	}
	section("Lost", flatten(e.Losers, Loser.lines)...)
	section("Near misses", flatten(e.Misses, Miss.lines)...)
	section("Left out", flatten(e.LeftOut, LeftOut.lines)...)
	section("Plugins", pluginLines(e.Plugins)...)
	if b := e.Backend; b != nil {
		backend := b.String() + " over " + b.Protocol
		if e.Answer != nil {
			backend += ", which this request does not reach"
		}
		section("Backend", withDetails(backend, "Kong service "+b.Name)...)
		section("Path", withDetails(b.target(), b.PathSteps...)...)
		section("Host", withDetails(b.host(), b.HostReason)...)
		section("Endpoints", endpointLines(b)...)
	}
	section("Findings", flatten(e.Findings, e.findingLines)...)
	return out.Bytes()
}

func (e *Explanation) outcome() []string {
	a, b := e.Answer, e.Backend
	switch {
	case a == nil && b.Path == "":
		return []string{b.String() + " gets it, with a path that is not known"}
	case a == nil:
		return []string{b.String() + " gets " + b.Method + " " + b.target()}
	}
	line := "Kong answers"
	if a.Status != 0 {
		line = strings.TrimSpace(fmt.Sprint(line, " ", a.Status, " ", http.StatusText(a.Status)))
	}
	if a.Location != "" {
		line += ", to " + a.Location
	}
	return withDetails(line+": "+a.Cause, a.Details...)
}

// findingLines leaves out a finding that the outcome has already.
func (e *Explanation) findingLines(f Finding) []string {
	line := f.Object.String() + ": " + f.Message
	if e.Answer != nil && slices.Contains(e.Answer.Details, line) {
		return nil
	}
	return []string{line}
}

func (l Listener) lines() []string {
	if l.NotServed != "" {
		return withDetails(l.Name+" of "+l.Object.String(), "not served: "+l.NotServed)
	}
	return []string{l.Name + " of " + l.Object.String()}
}

func (c *Certificate) lines() []string {
	var line string
	switch {
	case c.Secret == nil:
		line = "Kong's default"
	case c.NotAfter.IsZero():
		line = c.Secret.String() + ", which is assumed to exist"
	default:
		names := cmp.Or(firstFew(c.Names), "no DNS name")
		line = fmt.Sprintf("%s, for %s, valid until %s", c.Secret, names, c.NotAfter.Format(time.RFC3339))
	}
	return withDetails(line, append([]string{c.Reason}, c.Problems...)...)
}

func (r Route) lines(remark string) []string { return withDetails(r.String(), r.Match, remark) }

func (l Loser) lines() []string { return l.Route.lines("the winner goes first: " + l.Reason) }

func (m Miss) lines() []string {
	if m.Differs == string(routing.UnknownRegex) {
		return m.Route.lines("whether the regex matches is not known")
	}
	return m.Route.lines("the request differs in its " + m.Differs)
}

func (l LeftOut) lines() []string { return withDetails(l.Object.String()+" "+l.Field, l.Reasons...) }

// pluginLines numbers the plugins that run. A custom one gets "?", and one that does not run gets "-".
func pluginLines(plugins []Plugin) []string {
	var rows []string
	place := 0
	for i, p := range plugins {
		mark, about := "?", p.source()
		if p.Consumers != nil {
			about += "; only for " + firstFew(texts(p.Consumers))
		}
		switch {
		case p.Skipped != "":
			mark, about = "-", about+"; does not run: "+p.Skipped
		case p.Priority == nil:
			about += "; a custom plugin, whose place in the order is not known"
		default:
			if !slices.ContainsFunc(plugins[:i], func(earlier Plugin) bool { return earlier.Type == p.Type && earlier.Skipped == "" }) {
				place++
			}
			mark = fmt.Sprint(place)
		}
		rows = append(rows, row(mark, cmp.Or(p.Type, "(unknown)"), p.Scope, about))
	}
	return aligned(rows)
}

func (p Plugin) source() string {
	named, generated := strings.Join(texts(p.Objects), ", merged with "), "generated for "+strings.Join(p.GeneratedFor, " and ")
	switch {
	case p.GeneratedFor == nil:
		return named
	case p.Objects == nil:
		return generated
	default:
		return named + ", merged with one " + generated
	}
}

func (b *Backend) String() string { return cmp.Or(strings.Join(texts(b.Services), " or "), b.Name) }

func (b *Backend) target() string {
	if b.Path == "" {
		return "not known"
	}
	return withQuery(b.Path, b.Query)
}

func (b *Backend) host() string {
	if len(b.Endpoints) > 0 && b.Endpoints[0].Host != "" {
		return "depends on the endpoint"
	}
	return cmp.Or(b.Host, "not known")
}

func endpointLines(b *Backend) []string {
	if len(b.Endpoints) == 0 {
		return []string{"none"}
	}
	total := 0
	for _, e := range b.Endpoints {
		total += e.Weight
	}
	var rows []string
	for _, e := range b.Endpoints {
		var about []string
		if e.Service != nil && len(b.Services) > 1 {
			about = append(about, e.Service.String())
		}
		if e.Pod != "" {
			about = append(about, "Pod "+e.Pod)
		}
		if e.Host != "" {
			about = append(about, "Host "+e.Host)
		}
		share := fmt.Sprintf("weight %d (%.3g%%)", e.Weight, 100*float64(e.Weight)/float64(max(total, 1)))
		rows = append(rows, row(e.Address, share, strings.Join(about, ", ")))
	}
	return aligned(rows)
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = printable(cell)
	}
	return strings.Join(cells, "\t")
}

// aligned puts the cells of some rows into columns.
func aligned(rows []string) (lines []string) {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(table, strings.Join(rows, "\n")) // A Builder takes everything.
	_ = table.Flush()
	for line := range strings.Lines(out.String()) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// withDetails indents some lines under a first one.
func withDetails(first string, details ...string) []string {
	lines := []string{first}
	for _, detail := range details {
		lines = append(lines, "  "+detail)
	}
	return lines
}

func flatten[T any](items []T, linesOf func(T) []string) (lines []string) {
	for _, item := range items {
		lines = append(lines, linesOf(item)...)
	}
	return lines
}

// firstFew lists some names, and counts those that would make the line too long.
func firstFew(names []string) string {
	const mostNamed = 5
	if len(names) > mostNamed {
		return fmt.Sprint(strings.Join(names[:mostNamed], ", "), " and ", len(names)-mostNamed, " more")
	}
	return strings.Join(names, ", ")
}

// printable keeps the text of somebody's object from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
