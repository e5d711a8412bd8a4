// Package shard says which objects belong to an install that has --watch-label-selector.
package shard

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/refgate/refgate/internal/object"
)

// IsFiltered reports whether a shard sees only those objects of a kind that match its selector.
// Plugins, policies, grants and classes are never filtered, so a label cannot hide a guard.
func IsFiltered(kind object.Kind) bool {
	return kind.IsRoute() || kind == object.KongConsumer
}

// IsAssigned reports whether labels assign the objects of a kind to one shard, which alone writes their status.
// Every shard serves the listeners of every Gateway and ListenerSet, since its routes may attach to any.
func IsAssigned(kind object.Kind) bool {
	return IsFiltered(kind) || kind == object.Gateway || kind == object.ListenerSet
}

// Selector chooses a shard's objects by their labels. The zero value is for an install that is no shard, and matches everything.
type Selector struct {
	parsed labels.Selector
}

// Parse reads a selector in the syntax of kubectl's --selector. An empty one gives the zero value.
func Parse(text string) (Selector, error) {
	parsed, err := labels.Parse(text)
	if err != nil {
		return Selector{}, fmt.Errorf("must be a label selector such as shard=a, 'shard in (a,b)' or '!shard': %w", err)
	}
	if parsed.Empty() {
		return Selector{}, nil
	}
	return Selector{parsed: parsed}, nil
}

// IsSet reports whether the install is a shard.
func (s Selector) IsSet() bool { return s.parsed != nil }

// String returns the selector with its terms sorted and each in one spelling, or "" if it is not set.
// The names of Leases follow from it. If two spellings gave two names, each would have a leader.
func (s Selector) String() string {
	if !s.IsSet() {
		return ""
	}
	var terms []string
	requirements, _ := s.parsed.Requirements()
	for _, requirement := range requirements {
		terms = append(terms, termsOf(requirement)...)
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), ",")
}

// termsOf spells a requirement with = or != wherever that is possible.
func termsOf(requirement labels.Requirement) []string {
	key, values := requirement.Key(), requirement.Values().List()
	switch requirement.Operator() {
	case selection.Equals, selection.DoubleEquals, selection.In:
		if len(values) == 1 {
			return []string{key + "=" + values[0]}
		}
		return []string{requirement.String()}
	case selection.NotEquals, selection.NotIn:
		var terms []string
		for _, value := range values {
			terms = append(terms, key+"!="+value)
		}
		return terms
	default:
		return []string{requirement.String()}
	}
}

// Keys returns the labels that the selector looks at.
func (s Selector) Keys() (keys []string) {
	if !s.IsSet() {
		return nil
	}
	requirements, _ := s.parsed.Requirements()
	for _, requirement := range requirements {
		keys = append(keys, requirement.Key())
	}
	return slices.Compact(keys)
}

// Matches reports whether an object's labels match, whatever its kind.
func (s Selector) Matches(obj object.Object) bool {
	return !s.IsSet() || s.parsed.Matches(labels.Set(obj.GetLabels()))
}

// Hides reports whether the API server keeps an object from this shard.
func (s Selector) Hides(obj object.Object) bool {
	return !s.Matches(obj) && IsFiltered(object.IDOf(obj).Kind)
}

// LeavesToOthers reports whether it is for another shard to write an object's status, and to review it.
func (s Selector) LeavesToOthers(obj object.Object) bool {
	return !s.Matches(obj) && IsAssigned(object.IDOf(obj).Kind)
}

// Qualify returns a name that differs from shard to shard. It returns the name as it is if the selector is not set.
func (s Selector) Qualify(name string) string {
	if !s.IsSet() {
		return name
	}
	sum := sha256.Sum256([]byte(s.String()))
	return name + "-" + hex.EncodeToString(sum[:4])
}
