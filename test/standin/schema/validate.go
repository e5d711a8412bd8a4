package schema

import (
	"crypto/rand"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// AsRecord reads a JSON object. Lua cannot tell an empty array from one, so neither does this.
func AsRecord(value any) (Record, bool) {
	if list, ok := value.([]any); ok && len(list) == 0 {
		return Record{}, true
	}
	r, ok := value.(Record)
	return r, ok
}

// AsList reads a JSON array, or an empty object.
func AsList(value any) ([]any, bool) {
	if r, ok := value.(Record); ok && len(r) == 0 {
		return []any{}, true
	}
	list, ok := value.([]any)
	return list, ok
}

func asText(value any) string {
	s, _ := value.(string)
	return s
}

func asNumber(value any) float64 {
	n, _ := value.(float64)
	return n
}

func asTexts(value any) []string {
	list, _ := AsList(value)
	all := make([]string, len(list))
	for i, v := range list {
		all[i] = asText(v)
	}
	return all
}

// IsVaultReference reports whether a value has the form {vault://...}.
func IsVaultReference(s string) bool {
	return strings.HasPrefix(s, "{vault://") && strings.HasSuffix(s, "}")
}

// validate returns the value with its defaults filled in.
func (f *Field) validate(value any) (any, *Problems) {
	if f.Type == typeForeign {
		return value, nil // What a foreign key may be depends on where the entity stands.
	}
	if value == nil {
		if f.Required {
			return nil, Problem("required field missing")
		}
		return nil, nil
	}
	if f.Referenceable && IsVaultReference(asText(value)) {
		return value, nil
	}
	value, problems := f.validateType(value)
	if !problems.Empty() {
		return value, problems
	}
	if f.OneOf != nil && !slices.Contains(f.OneOf, value) {
		return value, Problem("expected one of: %s", join(f.OneOf))
	}
	if n := asNumber(value); f.Between != nil && (n < f.Between[0] || n > f.Between[1]) {
		return value, Problem("value should be between %.14g and %.14g", f.Between[0], f.Between[1])
	}
	for _, rule := range f.rules {
		if message := rule(value); message != "" {
			return value, &Problems{Message: message}
		}
	}
	return value, nil
}

func (f *Field) validateType(value any) (any, *Problems) {
	var ok bool
	switch f.Type {
	case "": // A forbidden field has no type, only a rule that it be empty.
		if isEmpty(value) {
			return nil, nil
		}
		ok = true
	case typeString:
		_, ok = value.(string)
		if value == "" && !f.mayBeEmpty {
			return value, Problem("length must be at least 1")
		}
	case typeBoolean:
		_, ok = value.(bool)
	case typeNumber:
		_, ok = value.(float64)
	case typeInteger:
		n, isNumber := value.(float64)
		ok = isNumber && n == math.Trunc(n)
	case typeArray, typeSet:
		if list, isList := AsList(value); isList {
			return f.validateList(list)
		}
	case typeMap:
		if r, isRecord := AsRecord(value); isRecord {
			return f.validateMap(r)
		}
	case typeRecord:
		if r, isRecord := AsRecord(value); isRecord {
			return f.validateRecord(r)
		}
		if list, isList := AsList(value); isList && !f.open {
			return f.validateListAsRecord(list)
		}
	}
	switch {
	case ok:
		return value, nil
	case f.Type == typeInteger || f.Type == typeArray:
		return value, Problem("expected an %s", f.Type)
	}
	return value, Problem("expected a %s", f.Type)
}

func (f *Field) validateList(list []any) (any, *Problems) {
	filled, problems := make([]any, len(list)), &Problems{}
	for i, element := range list {
		var p *Problems
		filled[i], p = f.Elements.validate(element)
		problems.SetItem(i+1, p)
	}
	return filled, problems
}

// validateListAsRecord follows Lua, where a list is a table like any other, with numbers for the names of its fields.
func (f *Field) validateListAsRecord(list []any) (Record, *Problems) {
	filled, problems := f.validateRecord(Record{})
	for i := range list {
		problems.Item(i + 1).Message = "unknown field"
	}
	return filled, problems
}

func (f *Field) validateMap(r Record) (any, *Problems) {
	filled := make(Record, len(r))
	for _, key := range slices.Sorted(maps.Keys(r)) {
		_, problems := f.Keys.validate(key)
		if problems.Empty() {
			filled[key], problems = f.Values.validate(r[key])
		}
		if !problems.Empty() {
			return r, problems
		}
	}
	return filled, nil
}

func (f *Field) validateRecord(r Record) (Record, *Problems) {
	problems := &Problems{}
	if f.open {
		return r, problems
	}
	if f.expand != nil {
		r = maps.Clone(r)
		f.expand(r)
	}
	filled, known := make(Record, len(f.Fields)), 0
	for i := range f.Fields {
		member := &f.Fields[i]
		value, given := r[member.Name]
		if given {
			known++
		}
		// An explicit null gets no default.
		if !given || value == nil && member.Auto {
			value = member.initial()
			if member.Auto || member.Default != nil {
				filled[member.Name] = value
				continue
			}
		}
		value, p := member.validate(value)
		filled[member.Name] = value
		problems.SetField(member.Name, p)
	}
	if known < len(r) {
		for name := range r {
			if !f.Fields.has(name) {
				problems.Field(name).Message = "unknown field"
			}
		}
	}
	for _, check := range f.checks {
		check(filled, problems)
	}
	return filled, problems
}

func (f *Field) initial() any {
	switch {
	case f.Auto && f.UUID:
		return uuid.NewString()
	case f.Auto && f.Type == typeString:
		return rand.Text()
	case f.Auto:
		return float64(time.Now().Unix())
	case f.Type == typeRecord && f.Default == nil:
		return Record{}
	}
	return f.Default
}
