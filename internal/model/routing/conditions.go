package routing

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/refgate/refgate/internal/model"
)

// This file compares what entries ask of a request besides its host and path.

// mayBothHold reports whether a request may satisfy both. It does not reckon with a header that is sent twice.
func mayBothHold(a, b *model.Conditions) bool {
	if a == noConditions || b == noConditions {
		return true
	}
	return mayShare(a.Methods, b.Methods) && mayAgree(a.Headers, b.Headers) && mayAgree(a.Query, b.Query) &&
		(a.Preflight == "" || b.Preflight == "" || a.Preflight == b.Preflight)
}

// mayShare reports whether two lists of alternatives have one in common. An empty list allows all.
func mayShare(a, b []string) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

func mayAgree(a, b []model.FieldMatch) bool {
	return !slices.ContainsFunc(a, func(own model.FieldMatch) bool {
		theirs, found := fieldNamed(b, own.Name)
		return found && !slices.ContainsFunc(own.Values, func(v model.Value) bool { return mayBeAmong(v, theirs.Values) })
	})
}

func mayBeAmong(v model.Value, values []model.Value) bool {
	return slices.ContainsFunc(values, func(w model.Value) bool { return v.Regex || w.Regex || strings.EqualFold(v.Text, w.Text) })
}

func fieldNamed(fields []model.FieldMatch, name string) (model.FieldMatch, bool) {
	for _, field := range fields {
		if strings.EqualFold(field.Name, name) {
			return field, true
		}
	}
	return model.FieldMatch{}, false
}

// implies reports whether a request that satisfies the narrow conditions is sure to satisfy the broad ones.
func implies(narrow, broad *model.Conditions) bool {
	return broad == noConditions ||
		allowsNoMore(narrow.Methods, broad.Methods) && allowsNoMore(narrow.SNIs, broad.SNIs) &&
			fieldsImply(narrow.Headers, broad.Headers) && fieldsImply(narrow.Query, broad.Query) &&
			(broad.Preflight == "" || broad.Preflight == narrow.Preflight) &&
			isSubset(broad.ExceptHosts, narrow.ExceptHosts) && isSubset(broad.ExceptPorts, narrow.ExceptPorts)
}

func allowsNoMore(narrow, broad []string) bool {
	return len(broad) == 0 || len(narrow) > 0 && isSubset(narrow, broad)
}

func fieldsImply(narrow, broad []model.FieldMatch) bool {
	return !slices.ContainsFunc(broad, func(wanted model.FieldMatch) bool {
		given, found := fieldNamed(narrow, wanted.Name)
		return !found || !isSubset(given.Values, wanted.Values)
	})
}

func isSubset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(item T) bool { return !slices.Contains(whole, item) })
}

// borrow returns an entry's own conditions, with a rival's for each thing on which it has none.
// They hold for no request that its own do not, and for each one that satisfies both.
func borrow(own, rival *model.Conditions) *model.Conditions {
	joined := *own
	if len(joined.Methods) == 0 {
		joined.Methods = rival.Methods
	}
	if len(joined.SNIs) == 0 {
		joined.SNIs = rival.SNIs
	}
	joined.Headers = slices.Clone(own.Headers)
	for _, header := range rival.Headers {
		if _, found := fieldNamed(own.Headers, header.Name); !found {
			joined.Headers = append(joined.Headers, header)
		}
	}
	return &joined
}

// selector is one header or query parameter that an entry wants one value of. Thousands
// of entries may share a path and differ by that alone, and need not be compared with each other.
type selector struct{ name, value string }

func selectorOf(c *model.Conditions) *selector {
	for _, fields := range [...][]model.FieldMatch{c.Headers, c.Query} {
		for _, field := range fields {
			if len(field.Values) != 1 || field.Values[0].Regex {
				continue
			}
			if len(c.Headers) == 0 {
				return &selector{"?" + field.Name, field.Values[0].Text}
			}
			return &selector{field.Name, strings.ToLower(field.Values[0].Text)}
		}
	}
	return nil
}

// compare puts nil first.
func (s *selector) compare(other *selector) int {
	if s == nil || other == nil {
		return int(bitIf(s != nil, 1)) - int(bitIf(other != nil, 1))
	}
	return cmp.Or(strings.Compare(s.name, other.name), strings.Compare(s.value, other.value))
}

// agreeing returns the parts of a run's entries that do not want another value for the selector.
func (s *selector) agreeing(entries []*entry) [3][]*entry {
	if s == nil {
		return [3][]*entry{entries}
	}
	first := func(isAfter func(*selector) bool) int {
		return sort.Search(len(entries), func(i int) bool { return isAfter(entries[i].route.selector) })
	}
	nameStart := first(func(other *selector) bool { return other != nil && other.name >= s.name })
	valueStart := first(func(other *selector) bool { return other.compare(s) >= 0 })
	valueEnd := first(func(other *selector) bool { return other.compare(s) > 0 })
	nameEnd := first(func(other *selector) bool { return other != nil && other.name > s.name })
	return [3][]*entry{entries[:nameStart], entries[valueStart:valueEnd], entries[nameEnd:]}
}
