package entity

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// Schema is a field of one of Kong's schemas, or a whole one. It tells what Kong makes of an entity that it is sent.
type Schema struct {
	Type    string `json:"type"`
	Default any    `json:"default"`
	// Auto is true if Kong draws a value for a field that has none.
	Auto   bool         `json:"auto"`
	Fields schemaFields `json:"fields"`
	// Elements is for a list, and Values for a map.
	Elements *Schema `json:"elements"`
	Values   *Schema `json:"values"`
}

// schemaFields are those of a record. Kong sends them as a list of objects with one member each.
type schemaFields map[string]*Schema

func (s *schemaFields) UnmarshalJSON(data []byte) error {
	*s = schemaFields{}
	if data[0] != '[' { // An empty list.
		return nil
	}
	var list []map[string]*Schema
	err := json.Unmarshal(data, &list)
	for _, field := range list {
		maps.Copy(*s, field)
	}
	return err
}

// SchemaPaths returns the paths of the schemas of an entity. A plugin or a vault has a second one, for its type.
func SchemaPaths(kind Kind, f Fields) []string {
	path := "/schemas/" + kinds[kind].schema
	if kind == Plugin || kind == Vault {
		return []string{path, path + "/" + f.text("name")}
	}
	return []string{path}
}

// With returns a schema that has the fields of another in place of its own.
func (s Schema) With(other *Schema) Schema {
	fields := schemaFields{}
	maps.Copy(fields, s.Fields)
	maps.Copy(fields, other.Fields)
	s.Fields = fields
	return s
}

// Yields reports whether sending Kong the wanted fields would leave it with the entity that it has.
// If that cannot be told the answer is no, which costs one write.
func (s *Schema) Yields(wanted Fields, stored *Stored) bool {
	wanted = maps.Clone(wanted)
	s.KeepGenerated(wanted, stored)
	return takeOverDerived(wanted, stored) && s.recordYields(wanted, stored.Fields, &shorthands{})
}

// KeepGenerated adds to a plugin's wanted config the secrets that Kong has drawn for it. A write would otherwise draw new ones.
func (s *Schema) KeepGenerated(wanted Fields, stored *Stored) {
	if stored.Kind != Plugin || s.Fields["config"] == nil {
		return
	}
	config := map[string]any{}
	for name, field := range s.Fields["config"].Fields {
		// Each Kong draws the default of a session's secret when it starts.
		isGenerated := field.Auto || stored.Name == "session" && name == "secret"
		if value := stored.Fields.record("config")[name]; isGenerated && value != nil {
			config[name] = value
		}
	}
	maps.Copy(config, wanted.record("config"))
	wanted["config"] = config
}

// shorthands are the values under old names, which Kong moves to other fields without always saying which.
type shorthands struct{ values, found []any }

func (s *Schema) recordYields(wanted, stored Fields, moved *shorthands) bool {
	var unanswered []any
	for name, value := range wanted {
		if s.Fields[name] != nil {
			continue
		}
		moved.values = append(moved.values, value)
		if echo, isEchoed := stored[name]; !isEchoed {
			unanswered = append(unanswered, value)
		} else if !isEqual(value, echo) {
			return false
		}
	}
	for name, field := range s.Fields {
		value, isGiven := wanted[name]
		if isGiven && !field.yields(value, stored[name], moved) || !isGiven && !field.defaultYields(stored[name], moved) {
			return false
		}
	}
	return !slices.ContainsFunc(unanswered, func(value any) bool { return !contains(moved.found, value) })
}

func (s *Schema) defaultYields(stored any, moved *shorthands) bool {
	switch {
	case s.Auto:
		return true
	case s.Type == "record" && s.Default == nil && stored != nil:
		return s.yields(map[string]any{}, stored, moved)
	case s.yields(s.Default, stored, moved):
		return true
	default:
		moved.found = append(moved.found, stored)
		return contains(moved.values, stored)
	}
}

func (s *Schema) yields(wanted, stored any, moved *shorthands) bool {
	wantedObject, isObject := wanted.(map[string]any)
	storedObject, _ := stored.(map[string]any)
	wantedList, _ := wanted.([]any)
	storedList, _ := stored.([]any)
	switch {
	case s.Type == "record" && isObject:
		return s.recordYields(wantedObject, storedObject, moved)
	case isEmpty(wanted) || isEmpty(stored):
		return isEmpty(wanted) && isEmpty(stored)
	case s.Type == "map" && s.Values != nil && isObject:
		return maps.EqualFunc(wantedObject, storedObject, func(w, h any) bool { return s.Values.yields(w, h, moved) })
	case s.Type == "array" && s.Elements != nil && wantedList != nil:
		return slices.EqualFunc(wantedList, storedList, func(w, h any) bool { return s.Elements.yields(w, h, moved) })
	case s.Type == "set" && wantedList != nil:
		return cmp.Or(s.Elements, &Schema{}).setYields(wantedList, storedList, moved)
	default:
		return isEqual(wanted, stored)
	}
}

// setYields is for two sets whose elements have this schema.
func (s *Schema) setYields(wanted, stored []any, moved *shorthands) bool {
	isMatched := make([]bool, len(stored))
	for _, element := range wanted {
		i := slices.IndexFunc(stored, func(other any) bool { return s.yields(element, other, moved) })
		if i < 0 {
			return false
		}
		isMatched[i] = true
	}
	return !slices.Contains(isMatched, false)
}

func isEqual(a, b any) bool { return isEmpty(a) && isEmpty(b) || reflect.DeepEqual(a, b) }

func contains(list []any, value any) bool {
	return slices.ContainsFunc(list, func(item any) bool { return isEqual(item, value) })
}
