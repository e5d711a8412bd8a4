package reftrack

import (
	"cmp"
	"slices"
)

// A measure is one of the two things that a budget limits.
type measure int

const (
	inReferences measure = iota
	inBytes
)

func (m measure) of(u usage) int64 {
	if m == inReferences {
		return int64(u.refs)
	}
	return u.bytes
}

func (m measure) overallLimit(b Budget) int64 { return m.of(usage{refs: b.References, bytes: b.Bytes}) }

// findRoom is check, but also returns the entries of other namespaces whose room would do, if this one is owed that.
func (b *budgetUsage) findRoom(namespace string, more usage) (reclaimed []*entry, exceeded error) {
	if err := b.checkNamespace(namespace, more); err != nil {
		return nil, err
	}
	switch err := b.checkOverall(more); {
	case err == nil:
		return nil, nil
	case more.refs > 0:
		return b.reclaimable(namespace, more, inReferences), err
	default:
		return b.reclaimable(namespace, more, inBytes), err
	}
}

// reclaimable returns the entries of other namespaces that must give up what they use of a measure, so that a
// namespace can use more within the overall limit. It returns nil if the namespace has its share already.
//
// The largest namespace gives way, and only while it is larger than the asking one would become. Two things follow.
// A namespace that stays within an equal share always gets room, since at the limit some other has more than that.
// And room never goes back and forth, since each move makes the larger of the two namespaces smaller.
func (b *budgetUsage) reclaimable(namespace string, more usage, m measure) (reclaimed []*entry) {
	own := m.of(b.of(namespace).plus(more))
	if own >= b.ceilings[m] {
		return nil
	}
	var givers []giver
	b.ceilings[m] = 0
	for _, other := range b.namespaces {
		b.ceilings[m] = max(b.ceilings[m], m.of(other.usage))
		if m.of(other.usage) > own {
			givers = append(givers, giver{namespace: other, left: m.of(other.usage)})
		}
	}
	if len(givers) == 0 {
		return nil
	}
	for lacking := m.of(b.total.plus(more)) - m.overallLimit(b.budget); lacking > 0; {
		from := largest(givers)
		if from.left <= own {
			return nil
		}
		e := from.namespace.expendable()[from.passed]
		from.passed++
		if size := m.of(e.charged); size > 0 {
			reclaimed, from.left, lacking = append(reclaimed, e), from.left-size, lacking-size
		}
	}
	return reclaimed
}

// giver is a namespace that room may be taken from.
type giver struct {
	namespace *namespaceUsage
	left      int64 // What it would still use.
	passed    int   // How many of its expendable entries have been looked at.
}

func largest(givers []giver) *giver {
	found := &givers[0]
	for i := range givers {
		if givers[i].left > found.left {
			found = &givers[i]
		}
	}
	return found
}

// expendable returns the namespace's entries in the order in which it gives them up.
// The order is kept until the namespace gains something, so that thousands of entries can go for the price of one sort.
func (n *namespaceUsage) expendable() []*entry {
	for len(n.order) > 0 && n.order[0].charged == (usage{}) {
		n.order = n.order[1:]
	}
	if len(n.order) > 0 {
		return n.order
	}
	worths := make(map[*entry]worth, len(n.entries))
	for e := range n.entries {
		n.order, worths[e] = append(n.order, e), worthOf(e)
	}
	slices.SortFunc(n.order, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(worths[a], worths[b]), oldestFirst(b, a), cmp.Compare(b.result.Ref.Name, a.result.Ref.Name))
	})
	return n.order
}

// worth ranks entries by the harm that their loss does.
type worth int

const (
	unread worth = iota
	unheld
	heldForNamespace
	// neededByCluster is an object that a cluster-scoped referrer needs, so that its loss may be felt in every namespace.
	neededByCluster
)

func worthOf(e *entry) worth {
	switch state := e.result.State; {
	case state == Absent, state == Forbidden:
		return unheld
	case e.hasClusterScopedReferrer(): // Read or not: once given up, it would not get its room back.
		return neededByCluster
	case state == Present:
		return heldForNamespace
	default:
		return unread
	}
}

func (e *entry) hasClusterScopedReferrer() bool {
	for referrer := range e.referrers {
		if referrer.Namespace == "" {
			return true
		}
	}
	return false
}

// reorder has a namespace's entries ranked anew when it next has to give one up.
func (b *budgetUsage) reorder(namespace string) {
	if n, ok := b.namespaces[namespace]; ok {
		n.order = nil
	}
}
