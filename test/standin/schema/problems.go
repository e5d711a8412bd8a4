package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// EntityKey is the field under which Kong lists problems that belong to no single field.
const EntityKey = "@entity"

// Problems is a tree of messages in the shape of the value that they are about.
// A nil tree has none.
type Problems struct {
	Message string
	Fields  map[string]*Problems
	// Items counts from 1.
	Items map[int]*Problems
}

// Problem is a tree of one message.
func Problem(format string, args ...any) *Problems {
	return &Problems{Message: fmt.Sprintf(format, args...)}
}

// Empty reports whether the tree holds no message.
func (p *Problems) Empty() bool {
	return p == nil || p.Message == "" && len(p.Fields) == 0 && len(p.Items) == 0
}

// Field returns the subtree of a field, and creates it if needed.
func (p *Problems) Field(name string) *Problems {
	if p.Fields[name] == nil {
		if p.Fields == nil {
			p.Fields = map[string]*Problems{}
		}
		p.Fields[name] = &Problems{}
	}
	return p.Fields[name]
}

// Item returns the subtree of a list element, and creates it if needed.
func (p *Problems) Item(i int) *Problems {
	if p.Items[i] == nil {
		if p.Items == nil {
			p.Items = map[int]*Problems{}
		}
		p.Items[i] = &Problems{}
	}
	return p.Items[i]
}

// SetField attaches sub to a field, unless it is empty.
func (p *Problems) SetField(name string, sub *Problems) {
	if !sub.Empty() {
		*p.Field(name) = *sub
	}
}

// SetItem attaches sub to a list element, unless it is empty.
func (p *Problems) SetItem(i int, sub *Problems) {
	if !sub.Empty() {
		*p.Item(i) = *sub
	}
}

// Append adds a message to the end of a list of them.
func (p *Problems) Append(message string) { p.Item(len(p.Items) + 1).Message = message }

// MarshalJSON writes a string, an array padded with null, or an object.
func (p *Problems) MarshalJSON() ([]byte, error) {
	if p.Message != "" {
		return json.Marshal(p.Message)
	}
	if len(p.Fields) == 0 && len(p.Items) > 0 {
		list := make([]*Problems, slices.Max(slices.Collect(maps.Keys(p.Items))))
		for i, item := range p.Items {
			list[i-1] = item
		}
		return json.Marshal(list)
	}
	object := map[string]*Problems{}
	maps.Copy(object, p.Fields)
	for i, item := range p.Items {
		object[fmt.Sprint(i)] = item
	}
	return json.Marshal(object)
}

// String writes the tree as a Lua table, the way Kong's messages quote it.
func (p *Problems) String() string {
	if p.Message != "" {
		return fmt.Sprintf("%q", p.Message)
	}
	var parts []string
	for n, i := range slices.Sorted(maps.Keys(p.Items)) {
		if i == n+1 {
			parts = append(parts, p.Items[i].String())
		} else {
			parts = append(parts, fmt.Sprintf("[%d]=%s", i, p.Items[i]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Fields)) {
		parts = append(parts, name+"="+p.Fields[name].String())
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// Sentences lists each message after the dotted path of its field.
func (p *Problems) Sentences() []string { return p.sentences("") }

func (p *Problems) sentences(path string) (all []string) {
	if p.Message != "" {
		return []string{strings.TrimPrefix(path, ".") + ": " + p.Message}
	}
	for _, i := range slices.Sorted(maps.Keys(p.Items)) {
		all = append(all, p.Items[i].sentences(fmt.Sprintf("%s.%d", path, i))...)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Fields)) {
		if name != EntityKey {
			all = append(all, p.Fields[name].sentences(path+"."+name)...)
			continue
		}
		for i := range len(p.Fields[name].Items) {
			all = append(all, p.Fields[name].Items[i+1].Message)
		}
	}
	return all
}
