package standin_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/standin"
	"github.com/refgate/refgate/test/standin/schema"
)

type describedField struct {
	Type                            string
	Required, Unique, Referenceable bool
	Default                         any
	OneOf                           []any `json:"one_of"`
	Between                         []float64
	Elements                        *describedField
	Fields                          []map[string]describedField
}

// outline maps the path of each field to what is declared about it.
func (f describedField) outline(path string, into map[string]string) map[string]string {
	for _, member := range f.Fields {
		for name, field := range member {
			if name != "created_at" && name != "updated_at" && name != "ttl" && name != "provision_key" && name != "snis" {
				field.outline(path+"."+name, into)
			}
		}
	}
	if f.Elements != nil {
		f.Elements.Required = false
		f.Elements.outline(path+"[]", into)
	}
	if f.Type != "" && f.Type != "record" {
		var choices []string
		for _, choice := range f.OneOf {
			choices = append(choices, fmt.Sprint(choice))
		}
		slices.Sort(choices)
		into[path] = fmt.Sprint(f.Type, f.Required, f.Unique, f.Referenceable, f.Default, choices, f.Between)
	}
	return into
}

func TestReplaySchemas(t *testing.T) {
	var root struct {
		Plugins struct {
			Available map[string]struct{ Priority int } `json:"available_on_server"`
		}
	}
	recorded(t, "root.json", &root)
	catalog := schema.NewCatalog("traditional_compatible", "3.9.3", nil)
	assert.Len(t, catalog.Priorities, len(root.Plugins.Available))
	files := map[string]string{}
	for name, plugin := range root.Plugins.Available {
		assert.Equal(t, plugin.Priority, catalog.Priorities[name], name)
		if catalog.Plugin(name) != nil {
			files["plugins/"+name] = "plugins/" + name
		}
	}
	for _, entity := range catalog.Entities {
		files[entity.Name] = "entities/" + entity.Name
	}
	delete(files, "vaults") // The stand-in's has the env vault's config built in.

	g := start(t, standin.Options{}, nil)
	for path, file := range files {
		var want, got describedField
		recorded(t, "schemas/"+file+".json", &want)
		served := admin(t, g, "/schemas/"+path)
		require.Equal(t, http.StatusOK, served.status, path)
		require.NoError(t, json.Unmarshal([]byte(served.body), &got))
		assert.Equal(t, want.outline("", map[string]string{}), got.outline("", map[string]string{}), path)
	}
}
