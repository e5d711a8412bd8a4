package recording_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
)

// A jsonValue is whatever encoding/json decodes. Kong's error bodies have no fixed shape.
type jsonValue = any

// postConfig returns the status, and the body with all that differs from run to run left out.
func postConfig(t *testing.T, g *gateway.Gateway, c testCase, keys *scenario.Keys) string {
	t.Helper()
	url := g.AdminURL() + "/config"
	if !c.Unflattened {
		url += "?flatten_errors=1"
	}
	response, err := http.Post(url, "text/yaml", bytes.NewReader(c.document(t)))
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	if response.StatusCode == http.StatusCreated && !c.Entities {
		return "201"
	}
	var body map[string]jsonValue
	require.NoError(t, json.Unmarshal(text, &body), "%s: %s", c.Name, text)
	if response.StatusCode != http.StatusCreated {
		return fmt.Sprint(response.StatusCode, " ", compact(scrub(body, keys)))
	}
	delete(body, "workspaces")
	var lines []string
	for kind, byID := range body {
		entities, _ := byID.(map[string]jsonValue)
		for _, entity := range entities {
			lines = append(lines, kind+" "+compact(scrub(entity, keys)))
		}
	}
	slices.Sort(lines)
	return "201\n" + strings.Join(lines, "\n")
}

// validate returns the status and the errors by field. The message only repeats those.
func validate(t *testing.T, g *gateway.Gateway, path string, entity []byte, keys *scenario.Keys) string {
	t.Helper()
	response, err := http.Post(g.AdminURL()+path, "application/json", bytes.NewReader(entity))
	require.NoError(t, err)
	defer response.Body.Close()
	var body struct{ Fields jsonValue }
	require.NoError(t, json.NewDecoder(response.Body).Decode(&body))
	if body.Fields == nil {
		return fmt.Sprint(response.StatusCode)
	}
	return fmt.Sprint(response.StatusCode, " ", compact(scrub(body.Fields, keys)))
}

func compact(value jsonValue) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It was decoded from JSON.
	return strings.TrimSpace(text.String())
}

var (
	// libraryWording starts the part of a message that comes from a regex or expression library.
	libraryWording = regexp.MustCompile(`(?s)^(invalid regex|Router Expression failed validation: )(?:.*)`)
	// randomID does not match the ids in the inputs, which all start with zeros.
	randomID = regexp.MustCompile(`[0-9a-f]{0,7}[1-9a-f][0-9a-f]{0,7}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}`)
)

// scrub drops times, random ids and nulls, names key material, and sorts the lists of errors.
func scrub(value jsonValue, keys *scenario.Keys) jsonValue {
	switch v := value.(type) {
	case string:
		if name := keys.Name(strings.TrimSpace(v)); name != strings.TrimSpace(v) {
			return name
		}
		return randomID.ReplaceAllString(libraryWording.ReplaceAllString(v, "$1"), "<random>")
	case []jsonValue:
		for i := range v {
			v[i] = scrub(v[i], keys)
		}
	case map[string]jsonValue:
		maps.DeleteFunc(v, func(key string, member jsonValue) bool {
			return member == nil || slices.Contains([]string{"created_at", "updated_at", "ws_id"}, key)
		})
		for key := range v {
			v[key] = scrub(v[key], keys)
			if list, ok := v[key].([]jsonValue); ok && strings.HasSuffix(key, "errors") {
				slices.SortFunc(list, func(a, b jsonValue) int { return strings.Compare(compact(a), compact(b)) })
			}
		}
	}
	return value
}
