package manifests

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
)

// fault is what is wrong with a document, and where: at a line of it, or else at a path.
type fault struct {
	message string
	line    int
	path    path
	// found is the JSON type of an offending value, which may lie one step below path.
	found string
}

// path leads to a value by keys and indexes. One that leaves an index out means any item.
type path []string

func (p path) and(step string) path { return append(slices.Clip(p), step) }

func parsePath(text string) path {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

func faultAt(at path, format string, args ...any) *fault {
	return &fault{path: at, message: fmt.Sprintf(format, args...)}
}

func wrongType(err *json.UnmarshalTypeError) *fault {
	found, _, _ := strings.Cut(err.Value, " ") // The rest is the value.
	want := "a whole number in range"
	switch err.Type.Kind() {
	case reflect.String:
		want = "a string (put it in quotes)"
	case reflect.Bool:
		want = "true or false"
	case reflect.Slice:
		want = "a list"
	case reflect.Map, reflect.Struct:
		want = "a mapping"
	}
	f := faultAt(parsePath(err.Field), "%s: found %s, expected %s", err.Field, jsonTypes[found].name, want)
	f.found = found
	return f
}

var jsonTypes = map[string]struct {
	name string
	tags []string
}{
	"string": {"a string", []string{"!!str"}},
	"number": {"a number", []string{"!!int", "!!float"}},
	"bool":   {"a boolean", []string{"!!bool"}},
	"array":  {"a list", []string{"!!seq"}},
	"object": {"a mapping", []string{"!!map"}},
}

// checkBase64 names the key that is not base64, which the decoder would not.
func checkBase64(fields map[string]any) *fault {
	field, plain := "data", "stringData"
	if fields["kind"] != "Secret" {
		field, plain = "binaryData", "data"
	}
	data, _ := fields[field].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(data)) {
		text, isText := data[key].(string)
		if _, err := base64.StdEncoding.DecodeString(text); err != nil || !isText && data[key] != nil {
			return faultAt(path{field, key}, "%s.%s is not base64: encode it, or move it to %s", field, key, plain)
		}
	}
	return nil
}

// lineOf returns the line of the file that a fault is on. Only now is the document parsed for positions.
func (d document) lineOf(f *fault) int {
	line := max(1, f.line)
	var root yamlnode.Node
	if f.line == 0 && yamlnode.Unmarshal(d.text, &root) == nil && len(root.Content) > 0 {
		line, _ = f.find(root.Content[0], root.Content[0].Line, f.path)
	}
	return d.line + line - 1
}

// find follows rest from node, which is named on the given line, as far as it leads.
func (f *fault) find(node *yamlnode.Node, line int, rest path) (int, bool) {
	if len(rest) == 0 {
		for _, n := range slices.Concat([]*yamlnode.Node{node}, node.Content) {
			if slices.Contains(jsonTypes[f.found].tags, n.Tag) {
				return n.Line, true
			}
		}
		return line, f.found == ""
	}
	if node.Kind == yamlnode.MappingNode {
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Value == rest[0] {
				return f.find(pair[1], pair[0].Line, rest[1:])
			}
		}
		return line, false
	}
	if i, err := strconv.Atoi(rest[0]); err == nil && i >= 0 && i < len(node.Content) {
		return f.find(node.Content[i], node.Content[i].Line, rest[1:])
	}
	for _, item := range node.Content {
		if at, exact := f.find(item, item.Line, rest); exact {
			return at, true
		}
	}
	return line, false
}
