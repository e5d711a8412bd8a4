package recording_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/translate/scenario"
)

// A topic is one file of inputs. Like a scenario, it is a template with the functions of [scenario.Keys].
type topic struct {
	// Database sends the cases to a gateway with a database, which keeps what earlier cases wrote.
	Database bool `json:"database"`
	// Backends each serve TCP and UDP at their address, through all cases.
	Backends map[string]scenario.Backend `json:"backends"`
	// Anchors is a place for YAML anchors.
	Anchors json.RawMessage `json:"anchors"`
	// Cases go to the same gateway in turn.
	Cases []testCase `json:"cases"`

	name string
	keys *scenario.Keys
	// digest changes with the inputs, but not with their comments or layout.
	digest string
}

type testCase struct {
	Name string `json:"name"`
	// Flavors defaults to all three.
	Flavors []string `json:"flavors"`
	// Config gets a _format_version, unless it has one.
	Config map[string]json.RawMessage `json:"config"`
	// Unflattened posts the config without flatten_errors.
	Unflattened bool `json:"unflattened"`
	// Entities records the body of a 201, in which defaults and ids are filled in.
	Entities bool `json:"entities"`
	// Forwarded records the X-Forwarded headers, which would otherwise repeat on every line.
	Forwarded bool      `json:"forwarded"`
	Requests  []request `json:"requests"`
	// Steps are for a gateway with a database.
	Steps []step `json:"steps"`
	// Validate has entities for the validate endpoints, each under the plural of its type.
	Validate []map[string]json.RawMessage `json:"validate"`
	// Schemas are paths under /schemas to record.
	Schemas []string `json:"schemas"`
	// Priorities records the plugins that the gateway has, with their priorities.
	Priorities bool `json:"priorities"`
}

// A request is a call, or just its URL.
type request struct{ scenario.Call }

func (r *request) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, &r.URL) == nil {
		return nil
	}
	return yaml.UnmarshalStrict(text, &r.Call)
}

func (c testCase) document(t *testing.T) []byte {
	t.Helper()
	document := map[string]json.RawMessage{"_format_version": json.RawMessage(`"3.0"`)}
	for key, value := range c.Config {
		document[key] = value
	}
	text, err := json.Marshal(document)
	require.NoError(t, err)
	return text
}

func loadTopics(t *testing.T) []*topic {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var topics []*topic
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		loaded := &topic{name: strings.TrimSuffix(filepath.Base(path), ".yaml"), keys: &scenario.Keys{}}
		text, err := loaded.keys.Expand(path, string(source))
		require.NoError(t, err)
		canonical, err := yaml.YAMLToJSON([]byte(text)) // Strict parsing would not let a key override a merged one.
		require.NoError(t, err, path)
		require.NoError(t, yaml.UnmarshalStrict(canonical, loaded), path)
		loaded.digest = fmt.Sprintf("%.6x", sha256.Sum256(canonical))
		topics = append(topics, loaded)
	}
	return topics
}

func (tp *topic) recordingPath() string { return filepath.Join("testdata", tp.name+".txt") }
