package routing

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
)

// Memo keeps what has been found out about regexes, of which most never need to be compiled. The zero value is ready to use.
type Memo struct {
	compiled memo.Table[string, *regexp.Regexp]
	common   memo.Table[[2]string, commonText]
	// hosts is how many there were last time.
	hosts int
}

// Sweep drops what has not been used since the last call.
func (m *Memo) Sweep() {
	m.compiled.Sweep()
	m.common.Sweep()
}

// compile returns nil for a regex that is not in Go's dialect.
func (m *Memo) compile(regex string) *regexp.Regexp {
	return *m.compiled.Get(regex, func() *regexp.Regexp {
		compiled, _ := regexp.Compile(regex)
		return compiled
	})
}

// regexOf returns a regex that finds just what a path matches.
func regexOf(path *model.Path) string {
	if regex, ok := path.Regex(); ok {
		return "^(?:" + regex + ")"
	}
	text := "^" + regexp.QuoteMeta(path.Value)
	switch {
	case path.Kind == model.ExactPath:
		return text + "$"
	case path.Kind == model.SegmentPath && path.Value != "/":
		return text + "(?:$|/)"
	default:
		return text
	}
}

// matches reports whether a path matches that of a request. That is not known for a regex in a dialect other than Go's.
func (m *Memo) matches(path *model.Path, text string) (matches, known bool) {
	if !path.IsPattern() {
		return path.Covers(model.Path{Kind: model.ExactPath, Value: text}), true
	}
	compiled := m.compile(regexOf(path))
	return compiled != nil && compiled.MatchString(text), compiled != nil
}

// covers reports whether one path matches all that another does. For a regex it goes by a few paths that have little in common.
func (m *Memo) covers(outer, inner *model.Path) bool {
	if outer.Kind != model.RegexPath || inner.IsPattern() {
		return outer.Covers(*inner)
	}
	endings := []string{"", "/", "/x", "/0/Z-_.~%/x/"}
	switch inner.Kind {
	case model.ExactPath:
		endings = endings[:1]
	case model.BytePath:
		endings = append(endings, "x", "0-")
	default:
	}
	return !slices.ContainsFunc(endings, func(ending string) bool {
		matches, _ := m.matches(outer, strings.Replace(inner.Value+ending, "//", "/", 1))
		return !matches
	})
}

// commonPath looks for a path of a request that two paths both match.
func (m *Memo) commonPath(a, b *model.Path) commonText {
	for _, paths := range [...][2]*model.Path{{a, b}, {b, a}} {
		plain, other := paths[0], paths[1]
		if plain.IsPattern() {
			continue
		}
		matches, known := m.matches(other, plain.Value)
		switch {
		case matches:
			return commonText{text: plain.Value, found: true}
		case plain.Kind == model.ExactPath:
			return commonText{impossible: known}
		}
	}
	return m.commonText(regexOf(a), regexOf(b), "/")
}

// commonText looks for a text with a certain start, in which two regexes both find a match.
func (m *Memo) commonText(a, b, start string) commonText {
	return *m.common.Get([2]string{start + a, b}, func() commonText { return intersect(a, b, start) })
}

// literalStart returns a text that each match of a path's regex starts with. It is quick, and need not be the longest.
func literalStart(regex string) string {
	end := strings.IndexAny(regex, `\.+*?()|[]{}^$`)
	switch {
	case end < 0:
		return regex
	case hasAlternatives(regex):
		return ""
	case strings.ContainsRune("*?{", rune(regex[end])):
		_, size := utf8.DecodeLastRuneInString(regex[:end])
		return regex[:end-size]
	default:
		return regex[:end]
	}
}

// hasAlternatives reports whether a regex may have a "|" outside all groups.
func hasAlternatives(regex string) bool {
	depth, inClass := 0, false
	for i := 0; i < len(regex); i++ {
		switch c := regex[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth <= 0:
			return true
		}
	}
	return false
}
