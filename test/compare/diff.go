package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/test/sandbox"
)

// These stand in a difference's field when the whole entity is the difference.
const (
	onlyKIC     = "only in KIC"
	onlyRefgate = "only in Refgate"
)

type difference struct{ entity, field, theirs, ours string }

func (d difference) String() string {
	if d.field == onlyKIC || d.field == onlyRefgate {
		return d.entity + ": " + d.field
	}
	return fmt.Sprintf("%s: %s\n    KIC:     %s\n    Refgate: %s", d.entity, d.field, cmp.Or(d.theirs, "unset"), cmp.Or(d.ours, "unset"))
}

func diff(theirs, ours config) (differences []difference) {
	for _, name := range keysOfBoth(theirs, ours) {
		switch a, b := theirs[name], ours[name]; {
		case b == nil:
			differences = append(differences, difference{entity: name, field: onlyKIC})
		case a == nil:
			differences = append(differences, difference{entity: name, field: onlyRefgate})
		default:
			for _, field := range keysOfBoth(a, b) {
				if a[field] != b[field] {
					differences = append(differences, difference{name, field, a[field], b[field]})
				}
			}
		}
	}
	return differences
}

func keysOfBoth[M ~map[string]V, V any](a, b M) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))))))
}

// An allowance lets some fields of some entities differ, for a reason that docs/migration.md gives under its title.
type allowance struct {
	Title string `json:"title"`
	// Flavors defaults to all.
	Flavors []string `json:"flavors"`
	// Entities has the fields that differ, by entity. There are no patterns.
	Entities map[string][]string `json:"entities"`
}

// allowances remember which of their entries have yet to be needed.
type allowances struct {
	titles []string
	needed map[entry]bool
}

type entry struct{ flavor, entity, field string }

func readAllowances() (*allowances, error) {
	text, err := os.ReadFile(sandbox.Path("test", "compare", "differences.yaml"))
	if err != nil {
		return nil, err
	}
	return parseAllowances(text)
}

func parseAllowances(text []byte) (*allowances, error) {
	var list []allowance
	if err := yaml.UnmarshalStrict(text, &list); err != nil {
		return nil, fmt.Errorf("differences.yaml: %w", err)
	}
	all := &allowances{needed: map[entry]bool{}}
	for _, a := range list {
		all.titles = append(all.titles, a.Title)
		if a.Flavors == nil {
			a.Flavors = flavors
		}
		for _, flavor := range a.Flavors {
			for name, fields := range a.Entities {
				for _, field := range fields {
					all.needed[entry{flavor, name, field}] = false
				}
			}
		}
	}
	return all, nil
}

func (a *allowances) allows(flavor string, d difference) bool {
	key := entry{flavor, d.entity, d.field}
	_, listed := a.needed[key]
	if listed {
		a.needed[key] = true
	}
	return listed
}

func (a *allowances) unused() (unused []string) {
	for e, needed := range a.needed {
		if !needed {
			unused = append(unused, fmt.Sprintf("on %s: %s: %s", e.flavor, e.entity, e.field))
		}
	}
	slices.Sort(unused)
	return unused
}
