// Package pluginconfig assembles the free-form config of a plugin. Its input may
// come from a Secret, so no error quotes it, or passes on what a parser said.
package pluginconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"

	"sigs.k8s.io/yaml"

	"github.com/refgate/refgate/internal/text"
	"github.com/refgate/refgate/internal/yamlalias"
)

// Config is the config of one plugin. Numbers are json.Number, so that they reach Kong as written.
type Config = map[string]any

// maxDepth is far above what any plugin takes. Without a limit, one long patch path
// would cost hundreds of megabytes of stack, and Kong could not decode the whole config.
const maxDepth = 100

var errTooDeep = fmt.Errorf("nests the config more than %d levels deep", maxDepth)

var linePattern = regexp.MustCompile(`^yaml: (line \d+):`)

// maxAliased is the most bytes that the aliases in one config may add to it.
const maxAliased = 256 << 10

// maxYAMLValues limits a config in YAML, whose parser takes some hundred bytes for a value that may be written in two.
const maxYAMLValues = 50_000

// countYAMLValues counts the marks that may start an item or a member, even where they are part of a text.
func countYAMLValues(data []byte) (n int) {
	for i, c := range data {
		switch c {
		case ',', '[', '{':
			n++
		case '-', '?', ':':
			// Only a printable character of ASCII is sure to be no space or line break.
			if i+1 == len(data) || data[i+1] <= ' ' || data[i+1] >= utf8.RuneSelf {
				n++
			}
		}
	}
	return n
}

func yamlToJSON(data []byte) (converted []byte, err error) {
	if countYAMLValues(data) > maxYAMLValues {
		return nil, fmt.Errorf("is not JSON, and as YAML has more than the limit of %d values", maxYAMLValues)
	}
	growth, err := yamlalias.Measure(data, maxAliased)
	if growth.Line > 0 {
		return nil, fmt.Errorf("has YAML aliases that add more than the limit of %d KiB (see line %d)", maxAliased>>10, growth.Line)
	}
	if err == nil {
		converted, err = yaml.YAMLToJSON(data)
	}
	if err == nil {
		return converted, nil
	}
	if line := linePattern.FindStringSubmatch(err.Error()); line != nil {
		return nil, fmt.Errorf("is neither JSON nor YAML (see %s)", line[1])
	}
	return nil, errors.New("is neither JSON nor YAML")
}

// Parse reads a whole config from JSON or YAML. Its error completes a sentence that starts with the data's name.
func Parse(data []byte) (Config, error) {
	data = text.UTF8(data)
	if !utf8.Valid(data) {
		return nil, errors.New("is not UTF-8 text")
	}
	value, err := decode(data)
	if err != nil {
		return nil, err
	}
	config, ok := value.(Config)
	switch {
	case ok && deeperThan(config, maxDepth):
		return nil, errTooDeep
	case ok:
		return config, nil
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("is empty: write {} for a config of defaults")
	default:
		return nil, errors.New("must be a mapping of config fields, in JSON or YAML")
	}
}

// decode reads one value from JSON or YAML.
func decode(data []byte) (any, error) {
	if value, ok := decodeJSON(data); ok {
		return value, nil
	}
	converted, err := yamlToJSON(data)
	if err != nil {
		return nil, err
	}
	value, _ := decodeJSON(converted)
	return value, nil
}

func decodeJSON(data []byte) (value any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return nil, false
	}
	_, err := decoder.Token()
	return value, errors.Is(err, io.EOF)
}

// deeperThan reports whether anything in value lies below that many mappings and lists.
func deeperThan(value any, levels int) bool {
	tooDeep := func(child any) bool { return levels == 0 || deeperThan(child, levels-1) }
	switch container := value.(type) {
	case Config:
		for _, child := range container {
			if tooDeep(child) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(container, tooDeep)
	}
	return false
}
