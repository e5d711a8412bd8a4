package recording_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
)

func getJSON[T any](t *testing.T, g *gateway.Gateway, path string) (body T) {
	t.Helper()
	response, err := http.Get(g.AdminURL() + path)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode, path)
	require.NoError(t, json.NewDecoder(response.Body).Decode(&body), path)
	return body
}

type root struct {
	Version string
	Plugins struct {
		Available map[string]struct{ Priority int } `json:"available_on_server"`
	}
}

func readRoot(t *testing.T, g *gateway.Gateway) root {
	t.Helper()
	return getJSON[root](t, g, "/")
}

func describePriorities(r root) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(r.Plugins.Available)) {
		lines = append(lines, fmt.Sprintf("%s has priority %d", name, r.Plugins.Available[name].Priority))
	}
	return strings.Join(lines, "\n")
}

// A field is what a schema declares, as far as the stand-in's schemas do too.
type field struct {
	Type                                  string
	Required, Unique, Referenceable, Auto bool
	Default                               jsonValue
	OneOf                                 []jsonValue `json:"one_of"`
	Between                               []float64
	Elements                              *field
	Fields                                []map[string]field
}

// Kong fills these in itself, and the stand-in declares them otherwise.
var unrecordedFields = []string{"created_at", "updated_at", "ttl", "provision_key", "snis"}

func describeSchema(t *testing.T, g *gateway.Gateway, path string) string {
	t.Helper()
	lines := getJSON[field](t, g, "/schemas/"+path).outline("")
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// outline has a line for each field that is no record.
func (f field) outline(path string) []string {
	var lines []string
	for _, member := range f.Fields {
		for name, nested := range member {
			if !slices.Contains(unrecordedFields, name) {
				lines = append(lines, nested.outline(strings.TrimPrefix(path+"."+name, "."))...)
			}
		}
	}
	if f.Elements != nil {
		f.Elements.Required = false // Kong sets this on first use.
		lines = append(lines, f.Elements.outline(path+"[]")...)
	}
	if f.Type != "" && f.Type != "record" {
		lines = append(lines, path+": "+f.describe())
	}
	return lines
}

func (f field) describe() string {
	var choices []string
	for _, choice := range f.OneOf {
		choices = append(choices, fmt.Sprint(choice))
	}
	slices.Sort(choices)
	words := []string{f.Type}
	add := func(applies bool, word string) {
		if applies {
			words = append(words, word)
		}
	}
	add(f.Required, "required")
	add(f.Auto, "auto")
	add(f.Unique, "unique")
	add(f.Referenceable, "referenceable")
	add(f.Default != nil, "default "+compact(f.Default))
	add(choices != nil, "one of "+strings.Join(choices, " "))
	add(f.Between != nil, "between "+compact(f.Between))
	return strings.Join(words, ", ")
}
