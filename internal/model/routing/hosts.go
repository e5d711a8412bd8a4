package routing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
)

// host has the entries for one hostname.
type host struct {
	// name may start with "*.", and is empty for every host.
	name string
	// broader are the other hosts in the table that cover this one.
	broader []*host
	// entries are in the order of their routes, which is the quickest to go through.
	entries []*entry
	// sorted has those in runs, one run after another. covered has the rest, which no request can reach.
	sorted, covered []*entry
	runs            []run
}

// layerOf is the same for hosts that are equally specific. Of two that cover one name, the narrower has the greater.
func layerOf(hostname string) int {
	if hostname != "" && hostname[0] != '*' {
		return exactLayer
	}
	return len(hostname)
}

const exactLayer = math.MaxInt

// hostList makes the hosts of a table.
type hostList struct {
	byName map[string]*hostCount
	// exact and wildcard are in the order in which they were met. The host for every name is among the wildcards.
	exact, wildcard []*hostCount
	spare           []hostCount
}

type hostCount struct {
	host
	size int
}

func newHostList(expected int) *hostList {
	return &hostList{byName: make(map[string]*hostCount, expected), spare: make([]hostCount, expected)}
}

// count returns the host for one of a route's, and counts one more entry for it.
func (l *hostList) count(written string) *host {
	h, name := l.byName[written], written
	if h == nil {
		name = model.AsHostname(written)
	}
	if name != written {
		h = l.byName[name]
	}
	if h == nil {
		if len(l.spare) == 0 {
			l.spare = make([]hostCount, 1+len(l.byName)/4)
		}
		h, l.spare = &l.spare[0], l.spare[1:]
		h.name, l.byName[name] = name, h
		if layerOf(name) == exactLayer {
			l.exact = append(l.exact, h)
		} else {
			l.wildcard = append(l.wildcard, h)
		}
	}
	h.size++
	return &h.host
}

// leastSpecificFirst returns the hosts, each with its broader ones and with room for its entries.
func (l *hostList) leastSpecificFirst(entries int) []*host {
	slices.SortStableFunc(l.wildcard, func(a, b *hostCount) int { return cmp.Compare(len(a.name), len(b.name)) })
	hosts, room := make([]*host, 0, len(l.byName)), make([]*entry, entries)
	// covering has, for the suffix of each wildcard, that host and all its broader ones.
	covering := make(map[string][]*host, len(l.wildcard))
	for _, h := range slices.Concat(l.wildcard, l.exact) {
		h.entries, room = room[:0:h.size], room[h.size:]
		suffix := strings.TrimPrefix(h.name, "*")
		for rest := suffix; rest != "" && h.broader == nil && len(covering) > 0; {
			rest = nextSuffix(rest)
			h.broader = covering[rest]
		}
		if layerOf(h.name) != exactLayer {
			covering[suffix] = append([]*host{&h.host}, h.broader...)
		}
		hosts = append(hosts, &h.host)
	}
	return hosts
}

// nextSuffix drops a label: "a.b.c" and ".a.b.c" give ".b.c", and ".c" gives "".
func nextSuffix(name string) string {
	if dot := strings.IndexByte(name[1:], '.'); dot >= 0 {
		return name[1+dot:]
	}
	return ""
}
