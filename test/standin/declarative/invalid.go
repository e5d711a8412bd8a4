package declarative

import (
	"maps"
	"slices"
	"strconv"

	"github.com/refgate/refgate/test/standin/schema"
)

// Invalid is a config that Kong refuses with 400.
type Invalid struct {
	loader   *loader
	document schema.Record
}

func (e *Invalid) Error() string { return NewErrorBody(e.loader.problems).Message }

// ErrorBody is the body of a 400 from POST /config.
type ErrorBody struct {
	Code    int              `json:"code"`
	Name    string           `json:"name"`
	Message string           `json:"message"`
	Fields  *schema.Problems `json:"fields"`
	// Flattened is a list of EntityErrors, or an empty object in place of an empty list.
	Flattened any `json:"flattened_errors,omitempty"`
}

// EntityErrors is what is wrong with one entity.
type EntityErrors struct {
	Type   string        `json:"entity_type"`
	Name   string        `json:"entity_name,omitempty"`
	ID     string        `json:"entity_id,omitempty"`
	Tags   []any         `json:"entity_tags,omitempty"`
	Entity schema.Record `json:"entity"`
	Errors []Detail      `json:"errors"`
}

// Detail is one problem with a field or with the entity as a whole.
type Detail struct {
	Type    string `json:"type"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

// NewErrorBody wraps problems in Kong's envelope.
func NewErrorBody(fields *schema.Problems) ErrorBody {
	return ErrorBody{Code: 14, Name: "invalid declarative configuration", Message: "declarative config is invalid: " + fields.String(), Fields: fields}
}

// Body is the answer without flatten_errors.
func (e *Invalid) Body() ErrorBody { return NewErrorBody(e.loader.problems) }

// FlattenedBody is the answer with flatten_errors. It consumes the problems and the document.
// Problems filed by name under a type that has a top-level list are lost, as in Kong.
func (e *Invalid) FlattenedBody() (ErrorBody, error) {
	f := flattener{loader: e.loader}
	remaining := &schema.Problems{}
	for _, kind := range descending(e.loader.problems.Fields) {
		section := e.loader.problems.Fields[kind]
		list, ok := schema.AsList(e.document[kind])
		if !ok || section.Message != "" {
			remaining.SetField(kind, section)
			continue
		}
		if len(section.Fields) > 0 && len(section.Items) > 0 {
			return ErrorBody{}, ErrUnexpected // Kong sorts these keys, and Lua cannot compare them.
		}
		for _, i := range descending(section.Items) {
			if i > len(list) {
				continue
			}
			if entity, ok := schema.AsRecord(list[i-1]); ok {
				f.add(kind, entity, section.Items[i])
			}
		}
	}
	body := NewErrorBody(remaining)
	body.Flattened = f.entries
	if len(f.entries) == 0 {
		body.Flattened = struct{}{}
	}
	return body, f.err
}

func descending[K int | string](m map[K]*schema.Problems) []K {
	keys := slices.Sorted(maps.Keys(m))
	slices.Reverse(keys)
	return keys
}

type flattener struct {
	*loader
	entries []EntityErrors
	err     error
}

func (f *flattener) add(kind string, entity schema.Record, problems *schema.Problems) {
	if problems.Empty() {
		return
	}
	if message := problems.Message; message != "" {
		problems = &schema.Problems{}
		problems.Field(schema.EntityKey).Append(message)
	}
	// A problem with a foreign key in object form is reported as one of the entity referred to.
	for _, field := range f.catalog.Entity(kind).Fields() {
		if key, ok := entity[field.Name].(schema.Record); ok && field.Reference != "" {
			f.add(field.Reference, key, take(problems, field.Name))
		}
	}
	f.addChildren(kind, entity, problems)
	if problems.Empty() {
		return
	}
	if hasMixedKeys(problems) {
		f.err = ErrUnexpected
		return
	}
	entry := EntityErrors{Type: singular(kind), ID: validID(entity), Entity: entity, Errors: details("", problems)}
	entry.Name, _ = entity["name"].(string)
	entry.Tags, _ = entity["tags"].([]any)
	f.entries = append(f.entries, entry)
}

func (f *flattener) addChildren(kind string, entity schema.Record, problems *schema.Problems) {
	for _, child := range f.catalog.Entities {
		foreignKey := f.children[kind][child.Name]
		list, ok := schema.AsList(entity[child.Name])
		if foreignKey == "" || !ok {
			continue
		}
		delete(entity, child.Name)
		inList := take(problems, child.Name)
		if inList == nil {
			continue
		}
		for i, item := range list {
			nested, ok := schema.AsRecord(item)
			if !ok {
				f.err = ErrUnexpected
				return
			}
			if id := validID(entity); id != "" && nested[foreignKey] == nil {
				nested[foreignKey] = schema.Record{"id": id}
			}
			f.add(child.Name, nested, inList.Items[i+1])
		}
	}
}

// hasMixedKeys reports whether problems are filed by number and by name in one place. Kong sorts the keys, and Lua cannot compare those.
func hasMixedKeys(problems *schema.Problems) bool {
	return len(problems.Items) > 0 && len(problems.Fields) > 0 ||
		slices.ContainsFunc(slices.Collect(maps.Values(problems.Items)), hasMixedKeys) ||
		slices.ContainsFunc(slices.Collect(maps.Values(problems.Fields)), hasMixedKeys)
}

func take(problems *schema.Problems, field string) *schema.Problems {
	taken := problems.Fields[field]
	delete(problems.Fields, field)
	return taken
}

func validID(entity schema.Record) string {
	if id, _ := entity["id"].(string); schema.IsUUID(id) {
		return id
	}
	return ""
}

func details(path string, problems *schema.Problems) (all []Detail) {
	if problems.Message != "" {
		return []Detail{{Type: "field", Field: path, Message: problems.Message}}
	}
	if path != "" {
		path += "."
	}
	for _, i := range descending(problems.Items) {
		all = append(all, details(path+strconv.Itoa(i), problems.Items[i])...)
	}
	for _, name := range descending(problems.Fields) {
		sub := problems.Fields[name]
		if name != schema.EntityKey {
			all = append(all, details(path+name, sub)...)
			continue
		}
		for i := range len(sub.Items) {
			all = append(all, Detail{Type: "entity", Message: sub.Items[i+1].Message})
		}
	}
	return all
}
