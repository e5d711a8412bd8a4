package entity

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Fields is an entity as JSON. Schemas say what its fields are, and those of a plugin's config are known to Kong alone.
// It may hold values from Secrets.
type Fields map[string]any

// NewFields returns what Kong is sent for an entity. The body is the one that the entity describes, and the tags are added to its own.
func NewFields(e *Entity, body any, tags []string) (Fields, error) {
	var f Fields
	if err := convert(body, &f); err != nil {
		return nil, fmt.Errorf("encoding %s: %w", e, err)
	}
	f["id"] = e.ID
	all := f.Tags()
	for _, tag := range tags {
		if !slices.Contains(all, tag) {
			all = append(all, tag)
		}
	}
	f.setList("tags", all)
	for field, id := range linksIn(e.Kind, &e.Links) {
		if *id != "" {
			f[field] = map[string]any{"id": *id}
		}
	}
	if e.Links.CAs != "" {
		f.setList("ca_certificates", strings.Split(e.Links.CAs, ","))
	}
	if e.Kind == Target && f["weight"] == nil { // A target can only be patched, which would leave it its old weight.
		f["weight"] = float64(defaultWeight)
	}
	return f, nil
}

const defaultWeight = 100

// linksIn returns the links by the names of their fields.
func linksIn(kind Kind, l *Links) map[string]*string {
	if kind == Service {
		return map[string]*string{"client_certificate": &l.Certificate}
	}
	return map[string]*string{
		"service": &l.Service, "route": &l.Route, "consumer": &l.Consumer, "upstream": &l.Upstream, "certificate": &l.Certificate,
	}
}

// Stored is an entity as Kong has it.
type Stored struct {
	Entity
	Fields Fields
}

// Parse reads an entity that Kong has sent.
func Parse(kind Kind, answer []byte) (Stored, error) {
	var s Stored
	body := kinds[kind].newBody()
	// Kong sends an empty list as {}, which go-kong's types do not take. Errors are not passed on, since they may quote a value.
	err := json.Unmarshal(answer, &s.Fields)
	if err != nil || s.Fields.text("id") == "" || convert(withoutEmpty(map[string]any(s.Fields)), body) != nil {
		return s, fmt.Errorf("what Kong has sent is not a %s", kind)
	}
	s.Entity = Describe(body)
	for field, id := range linksIn(kind, &s.Links) {
		*id = s.Fields.record(field).text("id")
	}
	s.Links.CAs = JoinIDs(s.Fields.list("ca_certificates"))
	return s, nil
}

// Release returns the patch by which a consumer or a plugin gives up its [Entity.Unique].
func (s *Stored) Release() Fields {
	field := "instance_name"
	if s.Kind == Consumer {
		field = "custom_id"
	}
	return Fields{field: "refgate~released-" + s.ID} // A consumer with no username needs one.
}

// Digest returns a digest of all that a write can change.
func (s *Stored) Digest() Digest {
	lasting := maps.Clone(s.Fields)
	delete(lasting, "created_at")
	delete(lasting, "updated_at")
	delete(lasting, "ttl") // It counts down.
	if s.Kind == Certificate {
		delete(lasting, "snis") // They are entities of their own.
	}
	return DigestOf(withoutEmpty(map[string]any(lasting)))
}

// withoutEmpty returns a copy of a JSON value that has no null, empty list or empty object as a field.
func withoutEmpty(value any) any {
	object, isObject := value.(map[string]any)
	if !isObject {
		return value
	}
	kept := make(map[string]any, len(object))
	for name, field := range object {
		if !isEmpty(field) {
			kept[name] = withoutEmpty(field)
		}
	}
	return kept
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return len(v) == 0
	default:
		return value == nil
	}
}

func convert(from, to any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, to)
}

// Tags returns the entity's tags.
func (f Fields) Tags() []string { return f.list("tags") }

// HasTags reports whether the entity has every one of some tags.
func (f Fields) HasTags(tags []string) bool {
	own := f.Tags()
	return !slices.ContainsFunc(tags, func(tag string) bool { return !slices.Contains(own, tag) })
}

func (f Fields) text(name string) string {
	value, _ := f[name].(string)
	return value
}

func (f Fields) record(name string) Fields {
	value, _ := f[name].(map[string]any)
	return value
}

func (f Fields) list(name string) (values []string) {
	items, _ := f[name].([]any)
	for _, item := range items {
		value, _ := item.(string)
		values = append(values, value)
	}
	return values
}

func (f Fields) setList(name string, values []string) {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	f[name] = items
}
