package admin

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// Refusal is Kong's verdict that a config is invalid. Its complaints may quote
// Secrets, and leave only through Cause.
type Refusal struct {
	Complaints []Complaint
	// unplaced is true if Kong has further errors, which it could not tie to an entity.
	unplaced bool
	// Crashed is true for a 500.
	Crashed bool
}

// Complaint is what Kong holds against one entity.
type Complaint struct {
	Type   string              `json:"entity_type"`
	ID     string              `json:"entity_id"`
	Name   string              `json:"entity_name"`
	Tags   luaList[string]     `json:"entity_tags"`
	Errors luaList[FieldError] `json:"errors"`
}

// FieldError is one error of a Complaint.
type FieldError struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (r *Refusal) Error() string {
	if r.Crashed {
		return "Kong answered the config with a 500"
	}
	return "Kong refused the config"
}

// IsBlank reports whether Kong gave no detail at all, which is its answer to a duplicate custom_id alone.
func (r *Refusal) IsBlank() bool { return !r.Crashed && !r.unplaced && len(r.Complaints) == 0 }

// parseRefusal reads the body of a 400.
func parseRefusal(answer []byte, configSize int) error {
	const declarativeConfigInvalid = 14
	var body struct {
		Code       int                `json:"code"`
		Message    string             `json:"message"`
		Fields     json.RawMessage    `json:"fields"`
		Complaints luaList[Complaint] `json:"flattened_errors"`
	}
	err := json.Unmarshal(answer, &body)
	switch {
	case body.Code == declarativeConfigInvalid:
		var fields map[string]json.RawMessage
		unplaced := err != nil || json.Unmarshal(body.Fields, &fields) != nil || len(fields) > 0
		return &Refusal{Complaints: body.Complaints, unplaced: unplaced}
	case strings.Contains(body.Message, "expected a declarative configuration"):
		return tooLarge(configSize) // nginx put the body in a file, where Kong does not look.
	default:
		return errors.New("POST /config: 400 Bad Request, without a verdict on the config")
	}
}

// Key returns the entity that the complaint is about.
func (c Complaint) Key() declarative.EntityKey {
	if c.Type == "plugin" {
		return declarative.EntityKey{Type: c.Type, Name: c.ID}
	}
	return declarative.EntityKey{Type: c.Type, Name: c.Name}
}

// IsDuplicate reports whether the complaint is of the kind that Kong pins on the wrong entity.
func (c Complaint) IsDuplicate() bool {
	return slices.ContainsFunc(c.Errors, func(e FieldError) bool { return strings.HasPrefix(e.Message, "uniqueness violation") })
}

// valueFree matches those of Kong's messages that are known to quote nothing from the entity.
var valueFree = regexp.MustCompile(`^(unknown field|required field missing|value must be null|certificate does not match key` +
	`|expected an? (string|number|integer|boolean|array|set|map|record)` +
	`|value should be between -?\d+ and \d+|length must be (at least |at most )?\d+` +
	`|expected one of: [\w., -]+` +
	`|(at least|only|exactly) one of these fields must be non-empty: ['\w., ]+` +
	`|failed conditional validation given value of field '[\w.]+')$`)

// Cause puts complaints into words for the owner of an entity group. If the group has values
// from a Secret, only Kong's fixed phrases and the names of its schema's fields are kept.
func Cause(complaints []Complaint, secret bool) string {
	const maxErrors, maxLength = 3, 200
	var parts []string
	for _, c := range complaints {
		for _, e := range c.Errors {
			field, message := e.Field, strings.Join(strings.Fields(e.Message), " ")
			switch {
			case c.IsDuplicate(): // The value may be anyone's.
				field, message = "", "it duplicates a value that has to be unique"
			case secret:
				// Below the first two levels, or where a field is unknown, a name may be the user's own.
				levels := strings.Split(field, ".")
				if message == "unknown field" {
					levels = levels[:len(levels)-1]
				}
				field = strings.Join(levels[:min(len(levels), 2)], ".")
				if !valueFree.MatchString(message) {
					message = "invalid value (not shown, since it may come from a Secret)"
				}
			}
			if field != "" {
				message = field + ": " + message
			}
			parts = append(parts, strings.ToValidUTF8(message[:min(len(message), maxLength)], ""))
		}
	}
	slices.Sort(parts)
	parts = slices.Compact(parts)
	if len(parts) == 0 {
		return "Kong gave no detail, but takes the config without it"
	}
	return strings.Join(parts[:min(len(parts), maxErrors)], "; ")
}
