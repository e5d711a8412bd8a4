package database

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/schema"
)

// A Refusal is Kong's answer to a call that it does not carry out. It marshals to the body of that answer.
type Refusal struct {
	Status  int    `json:"-"`
	Code    int    `json:"code,omitempty"`
	Name    string `json:"name,omitempty"`
	Message string `json:"message"`
	// Fields has the problems of a schema violation, or the values at fault in any other.
	Fields any `json:"fields,omitempty"`
}

// SchemaViolation refuses an entity for what is wrong with its fields.
func SchemaViolation(problems *schema.Problems) *Refusal {
	violations := problems.Sentences()
	count := "schema violation"
	if len(violations) > 1 {
		count = fmt.Sprintf("%d schema violations", len(violations))
	}
	message := fmt.Sprintf("%s (%s)", count, strings.Join(violations, "; "))
	return &Refusal{Status: http.StatusBadRequest, Code: 2, Name: "schema violation", Message: message, Fields: problems}
}

// NotFound says that no row has the id. Most calls answer with a plain "Not found" instead.
func NotFound(id string) *Refusal {
	key := schema.Record{"id": id}
	message := "could not find the entity with primary key '" + luaText(key) + "'"
	return &Refusal{Status: http.StatusNotFound, Code: 6, Name: "not found", Message: message, Fields: key}
}

// InvalidSize refuses the size of a page.
func InvalidSize() *Refusal {
	return &Refusal{Status: http.StatusBadRequest, Code: 9, Name: "invalid size", Message: "size must be an integer between 1 and 1000"}
}

func invalidField(name, message string) *Refusal {
	problems := &schema.Problems{}
	problems.Field(name).Message = message
	return SchemaViolation(problems)
}

func primaryKeyViolation(id string) *Refusal {
	key := schema.Record{"id": id}
	message := "primary key violation on key '" + luaText(key) + "'"
	return &Refusal{Status: http.StatusBadRequest, Code: 3, Name: "primary key violation", Message: message, Fields: key}
}

func uniqueViolation(key schema.Record) *Refusal {
	message := "UNIQUE violation detected on '" + luaText(key) + "'"
	return &Refusal{Status: http.StatusConflict, Code: 5, Name: "unique constraint violation", Message: message, Fields: key}
}

func foreignKeyViolation(message string, fields schema.Record) *Refusal {
	return &Refusal{Status: http.StatusBadRequest, Code: 4, Name: "foreign key violation", Message: message, Fields: fields}
}

func missingParent(field schema.Field, key any) *Refusal {
	message := fmt.Sprintf("the foreign key '%s' does not reference an existing '%s' entity.", luaText(key), field.Reference)
	return foreignKeyViolation(message, schema.Record{field.Name: key})
}

func stillReferenced(parentKind, childKind string) *Refusal {
	message := fmt.Sprintf("an existing '%s' entity references this '%s' entity", childKind, parentKind)
	return foreignKeyViolation(message, schema.Record{"@referenced_by": childKind})
}

func caInUse(id, serviceID string) *Refusal {
	message := fmt.Sprintf("ca certificate %s is still referenced by services (id = %s)", id, serviceID)
	return &Refusal{Status: http.StatusBadRequest, Code: 19, Name: "referenced by others", Message: message}
}

// luaText writes a key the way Kong's messages quote it.
func luaText(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case schema.Record:
		var members []string
		for _, name := range slices.Sorted(maps.Keys(v)) {
			members = append(members, name+"="+luaText(v[name]))
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	return fmt.Sprintf("%q", value)
}
