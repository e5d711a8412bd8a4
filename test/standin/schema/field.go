// Package schema declares Kong's entities and plugins, and validates one entity at a time.
package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Record is a decoded JSON object.
type Record = map[string]any

// The types of a field, as GET /schemas names them.
const (
	typeString  = "string"
	typeInteger = "integer"
	typeNumber  = "number"
	typeBoolean = "boolean"
	typeArray   = "array"
	typeSet     = "set"
	typeMap     = "map"
	typeRecord  = "record"
	typeForeign = "foreign"
)

// Field describes one value. It marshals to the format of GET /schemas.
type Field struct {
	Name          string    `json:"-"`
	Type          string    `json:"type,omitempty"`
	Required      bool      `json:"required,omitempty"`
	Default       any       `json:"default,omitempty"`
	Auto          bool      `json:"auto,omitempty"`
	UUID          bool      `json:"uuid,omitempty"`
	Unique        bool      `json:"unique,omitempty"`
	Referenceable bool      `json:"referenceable,omitempty"`
	Reference     string    `json:"reference,omitempty"`
	OneOf         []any     `json:"one_of,omitempty"`
	Between       []float64 `json:"between,omitempty"`
	Elements      *Field    `json:"elements,omitempty"`
	Keys          *Field    `json:"keys,omitempty"`
	Values        *Field    `json:"values,omitempty"`
	Fields        Fields    `json:"fields,omitempty"`
	// Shorthands are the deprecated names that a record takes besides its fields.
	Shorthands Fields `json:"shorthand_fields,omitempty"`
	// Forbidden marks a foreign key that must stay null.
	Forbidden bool `json:"-"`

	mayBeEmpty bool
	// open lets a record take any fields.
	open bool
	// rules each return what is wrong with a value of the right type, or "".
	rules  []func(any) string
	checks []check
	// expand rewrites a record's shorthand fields in place.
	expand func(Record)
}

// Fields are the members of a record, in order.
type Fields []Field

// MarshalJSON writes each field as an object with its name as the only key.
func (fs Fields) MarshalJSON() ([]byte, error) {
	list := make([]map[string]Field, len(fs))
	for i, f := range fs {
		list[i] = map[string]Field{f.Name: f}
	}
	return json.Marshal(list)
}

// IsRecord reports whether the field has fields of its own, as a map does not.
func (f *Field) IsRecord() bool { return f.Type == typeRecord }

func (fs Fields) has(name string) bool {
	for i := range fs {
		if fs[i].Name == name {
			return true
		}
	}
	return false
}

func text(name string) Field    { return Field{Name: name, Type: typeString} }
func integer(name string) Field { return Field{Name: name, Type: typeInteger} }
func number(name string) Field  { return Field{Name: name, Type: typeNumber} }
func boolean(name string) Field { return Field{Name: name, Type: typeBoolean} }

// flag is a boolean that always has a value.
func flag(name string, value bool) Field { return boolean(name).required().or(value) }

func array(name string, of Field) Field { return Field{Name: name, Type: typeArray, Elements: &of} }
func set(name string, of Field) Field {
	return Field{Name: name, Type: typeSet, Elements: new(of.required())}
}
func texts(name string) Field { return array(name, text("")) }

func mapOf(name string, keys, values Field) Field {
	return Field{Name: name, Type: typeMap, Keys: &keys, Values: new(values.required())}
}

func record(name string, fields ...Field) Field {
	return Field{Name: name, Type: typeRecord, Required: true, Fields: fields}
}

func foreign(name, reference string) Field {
	return Field{Name: name, Type: typeForeign, Reference: reference}
}

func (f Field) required() Field      { f.Required = true; return f }
func (f Field) unique() Field        { f.Unique = true; return f }
func (f Field) auto() Field          { f.Auto = true; return f }
func (f Field) referenceable() Field { f.Referenceable = true; return f }
func (f Field) orEmpty() Field       { f.mayBeEmpty = true; return f }

// or sets the default.
func (f Field) or(value any) Field { f.Default = asDecoded(value); return f }

// orList sets the default of an array or a set.
func (f Field) orList(values ...any) Field { return f.or(values) }

func (f Field) oneOf(values ...any) Field {
	f.OneOf, _ = AsList(asDecoded(values))
	return f
}

func (f Field) between(low, high float64) Field { f.Between = []float64{low, high}; return f }

func (f Field) rule(rule func(any) string) Field {
	f.rules = append(slices.Clip(f.rules), rule)
	return f
}

// must adds a rule for a string field.
func (f Field) must(rule func(string) string) Field {
	return f.rule(func(v any) string { return rule(asText(v)) })
}

func (f Field) positive() Field {
	return f.rule(func(v any) string { return unless(asNumber(v) > 0, "value must be greater than 0") })
}

func (f Field) checked(checks ...check) Field {
	f.checks = append(slices.Clip(f.checks), checks...)
	return f
}

// with replaces members of a record by name.
func (f Field) with(replacements ...Field) Field {
	f.Fields = slices.Clone(f.Fields)
	for _, r := range replacements {
		f.Fields[slices.IndexFunc(f.Fields, func(old Field) bool { return old.Name == r.Name })] = r
	}
	return f
}

// asDecoded gives a Go literal the types that encoding/json would.
func asDecoded(value any) any {
	switch v := value.(type) {
	case int:
		return float64(v)
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = asDecoded(v[i])
		}
		return list
	}
	return value
}

// unless returns the message when ok is false.
func unless(ok bool, message string) string {
	if ok {
		return ""
	}
	return message
}

func join(values []any) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = fmt.Sprint(v)
	}
	return strings.Join(words, ", ")
}
