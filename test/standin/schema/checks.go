package schema

import (
	"fmt"
	"slices"
	"strings"
)

// check looks at several fields of a record, after each has been validated alone.
type check func(Record, *Problems)

// at reads a dotted path.
func at(r Record, path string) any {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		return r[name]
	}
	inner, _ := r[name].(Record)
	return at(inner, rest)
}

func isEmpty(value any) bool {
	list, isList := AsList(value)
	return value == nil || value == "" || isList && len(list) == 0
}

func countSet(r Record, paths []string) (n int) {
	for _, path := range paths {
		if !isEmpty(at(r, path)) {
			n++
		}
	}
	return n
}

func quoted(names []string) string { return "'" + strings.Join(names, "', '") + "'" }

// always makes a check of a function that returns what is wrong, or "".
func always(fn func(Record) string) check {
	return func(r Record, p *Problems) {
		if message := fn(r); message != "" {
			p.Field(EntityKey).Append(message)
		}
	}
}

// whole makes a rule for a record, which blames the record's own field once its members are valid.
func whole(fn func(Record) string) func(any) string {
	return func(value any) string {
		record, _ := AsRecord(value)
		return fn(record)
	}
}

// whenValid is like always, but holds back when one of the named fields has a problem already.
func whenValid(fn func(Record) string, fields ...string) check {
	return func(r Record, p *Problems) {
		if !slices.ContainsFunc(fields, func(name string) bool { return p.Fields[name] != nil }) {
			always(fn)(r, p)
		}
	}
}

func atLeastOneOf(paths ...string) check {
	message := "at least one of these fields must be non-empty: " + quoted(paths)
	return always(func(r Record) string { return unless(countSet(r, paths) > 0, message) })
}

func onlyOneOf(paths ...string) check {
	message := "exactly one of these fields must be non-empty: " + quoted(paths)
	return always(func(r Record) string { return unless(countSet(r, paths) == 1, message) })
}

func distinct(a, b string) check {
	message := "values of these fields must be distinct: " + quoted([]string{a, b})
	return whenValid(func(r Record) string { return unless(r[a] == nil || r[a] != r[b], message) }, a, b)
}

// conditional holds the field at thenPath to a rule while the one at ifPath satisfies applies.
func conditional(ifPath string, applies func(any) bool, thenPath string, rule func(any) string) check {
	return func(r Record, p *Problems) {
		if p.Fields[ifPath] != nil || !applies(at(r, ifPath)) {
			return
		}
		failed := fmt.Sprintf("failed conditional validation given value of field '%s'", ifPath)
		if p.Fields[thenPath] != nil { // Kong runs the field's own checks again, as part of the rule.
			p.Field(EntityKey).Append(failed)
			return
		}
		message := rule(at(r, thenPath))
		if message == "" {
			return
		}
		p.Field(EntityKey).Append(failed)
		for name := range strings.SplitSeq(thenPath, ".") {
			p = p.Field(name)
		}
		p.Message = message
	}
}

func is(values ...any) func(any) bool {
	return func(v any) bool { return slices.Contains(values, v) }
}

func isNot(values ...any) func(any) bool {
	return func(v any) bool { return !slices.Contains(values, v) }
}

func isSet(v any) string  { return unless(v != nil, "required field missing") }
func isNull(v any) string { return unless(v == nil, MustBeNull) }

func notEmpty(v any) string { return unless(!isEmpty(v), "length must be at least 1") }

// MustBeNull is Kong's message for a field that may not be set where it is.
const MustBeNull = "value must be null"
