package annotations

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Problem is an annotation that cannot be honoured, and whose value is therefore ignored.
// The caller turns it into a finding about the annotated object.
type Problem struct {
	Key, Cause string
	// Protective is true if ignoring the annotation would let more requests through than its author
	// asked for, or would protect them less. The object's routes must then be closed.
	Protective bool
}

func (p Problem) String() string { return "annotation " + p.Key + " " + p.Cause }

// parser reads values out of one object's annotations and collects the problems.
// An empty value counts as no annotation.
type parser struct {
	values   map[string]string
	problems []Problem
}

var protective = []string{Protocols, Methods, SNIs, Rewrite, Protocol, TLSVerify}

func (p *parser) reject(key, format string, args ...any) {
	p.problems = append(p.problems, Problem{
		Key:        key,
		Cause:      fmt.Sprintf(format, args...),
		Protective: slices.Contains(protective, key) || strings.HasPrefix(key, HeadersPrefix),
	})
}

func (p *parser) text(key string) string { return strings.TrimSpace(p.values[key]) }

func (p *parser) boolean(key string) *bool {
	value := p.text(key)
	if value == "" {
		return nil
	}
	b, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		p.reject(key, "must be true or false, not %.64q", value)
		return nil
	}
	return &b
}

// exactlyTrue reads a switch that KIC turns on only for the exact text "true".
// Accepting "True" as well would change what an existing object does.
func (p *parser) exactlyTrue(key string) bool {
	value := p.values[key]
	if value != "" && value != "true" && !strings.EqualFold(value, "false") {
		p.reject(key, `must be exactly "true" or "false", not %.64q`, value)
	}
	return value == "true"
}

func (p *parser) integer(key string, low, high int) *int {
	value := p.text(key)
	if value == "" {
		return nil
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < low || n > high {
		p.reject(key, "must be a whole number from %d to %d, not %.64q", low, high, value)
		return nil
	}
	return &n
}

func (p *parser) oneOf(key string, allowed ...string) string {
	value := p.text(key)
	if value != "" && !slices.Contains(allowed, value) {
		p.reject(key, "must be one of %s, not %.64q", strings.Join(allowed, ", "), value)
		return ""
	}
	return value
}

// list returns the items that are valid, and whether all are. what describes a valid item.
func (p *parser) list(key string, normalise func(string) string, valid func(string) bool, what string) (items []string, allValid bool) {
	allValid = true
	for _, item := range split(normalise(p.values[key]), ",") {
		if valid(item) {
			items = append(items, item)
		} else if allValid {
			p.reject(key, "has the item %.64q, which is not %s", item, what)
			allValid = false
		}
	}
	return items, allValid
}

// split returns the distinct items of a list, trimmed, without the empty ones.
func split(list, separator string) (items []string) {
	if list == "" {
		return nil
	}
	seen := map[string]bool{"": true}
	for item := range strings.SplitSeq(list, separator) {
		item = strings.TrimSpace(item)
		if !seen[item] {
			items, seen[item] = append(items, item), true
		}
	}
	return items
}

// PluginName is an item of the plugins annotation.
type PluginName struct {
	// Namespace is where a KongPlugin is looked for: the one written, or else the referrer's.
	Namespace, Name string
}

// Plugins returns the plugins that an object names. A malformed item is returned as a name that
// no plugin can have, so it closes the object's routes as any missing plugin does.
func Plugins(obj metav1.Object) (names []PluginName) {
	seen := map[PluginName]bool{}
	for _, item := range split(obj.GetAnnotations()[PluginList], ",") {
		name := PluginName{Namespace: obj.GetNamespace(), Name: item}
		if namespace, rest, ok := strings.Cut(item, ":"); ok && namespace != "" && rest != "" {
			name = PluginName{Namespace: strings.TrimSpace(namespace), Name: strings.TrimSpace(rest)}
		}
		name = PluginName{Namespace: abridgeName(name.Namespace), Name: abridgeName(name.Name)}
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// abridgeName shortens a name that no object can have to another such name. Each route would have it in a message of its own.
func abridgeName(name string) string {
	const longestName = 253
	if len(name) <= longestName {
		return name
	}
	return fmt.Sprintf("%.64s...", name)
}

// ParseTags returns the extra tags that Kong will take. A problem does not quote
// the tag, since Secrets have this annotation too.
func ParseTags(values map[string]string) ([]string, []Problem) {
	p := parser{values: values}
	if values[Tags] == tooLong {
		p.reject(Tags, "is longer than %d bytes", maxListLength)
		return nil, p.problems
	}
	tags := split(values[Tags], ",")
	if i := slices.IndexFunc(tags, isBadTag); i >= 0 {
		p.reject(Tags, `has a tag with "/" or a control character, which Kong refuses (item %d)`, i+1)
	}
	return slices.DeleteFunc(tags, isBadTag), p.problems
}

func isBadTag(tag string) bool {
	return !utf8.ValidString(tag) || strings.ContainsFunc(tag, func(r rune) bool { return r == '/' || unicode.IsControl(r) })
}
