// Package yamlalias measures what a YAML document's aliases add to it, without expanding them.
// The parsers limit how many nodes aliases may add, but not how long those are.
package yamlalias

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

const (
	// nodeSize is what a value counts for besides its text, since an empty one takes memory too.
	nodeSize = 16
	// huge is above any limit. Sizes stop there, so that nested aliases overflow nothing.
	huge = 1 << 29
)

// Growth is what aliases add.
type Growth struct {
	Bytes int
	// Line is that of the alias that went past the limit, or 0 if none did.
	Line int
}

// Measure counts what the aliases in a document add, until that is more than limit. An error is the parser's, and may quote the text.
func Measure(text []byte, limit int) (Growth, error) {
	if !bytes.ContainsRune(text, '&') || !bytes.ContainsRune(text, '*') {
		return Growth{}, nil
	}
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return Growth{}, err
	}
	m := meter{limit: limit, anchors: map[*yaml.Node]int{}}
	m.sizeOf(&root)
	return m.growth, nil
}

type meter struct {
	limit  int
	growth Growth
	// anchors has the expanded size of each anchored node that has ended. An alias within its own anchor is for the parser to refuse.
	anchors map[*yaml.Node]int
}

func (m *meter) sizeOf(node *yaml.Node) int {
	if m.growth.Line > 0 {
		return 0
	}
	if node.Kind == yaml.AliasNode {
		size := m.anchors[node.Alias]
		m.growth.Bytes += size
		if m.growth.Bytes > m.limit {
			m.growth.Line = node.Line
		}
		return size
	}
	size := nodeSize + len(node.Value)
	for _, child := range node.Content {
		size = min(size+m.sizeOf(child), huge)
	}
	if node.Anchor != "" {
		m.anchors[node] = size
	}
	return size
}
