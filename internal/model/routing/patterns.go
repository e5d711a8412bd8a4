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

// pattern is a path that is a regex, ready to run.
type pattern struct {
	// compiled is nil if the regex is not in Go's dialect.
	compiled *regexp.Regexp
	// sample is a short path that it matches. It is nil until it is needed.
	sample *commonText
}

func (m *Memo) patternOf(e *entry) *pattern {
	if e.pattern == nil {
		e.pattern = &pattern{compiled: m.compile(regexOf(e.path))}
	}
	return e.pattern
}

// sample returns a short path that an entry matches.
func (m *Memo) sample(e *entry) commonText {
	if !e.isPattern() {
		return commonText{text: e.stem, found: true}
	}
	p := m.patternOf(e)
	if p.sample == nil {
		p.sample = new(m.commonText(regexOf(e.path), "", "/"))
	}
	return *p.sample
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

// matches reports whether an entry matches a request's path. That is not known for a regex in a dialect other than Go's.
func (m *Memo) matches(e *entry, path string) (matches, known bool) {
	if !e.isPattern() {
		return e.path.Covers(model.Path{Kind: model.ExactPath, Value: path}), true
	}
	compiled := m.patternOf(e).compiled
	return compiled != nil && compiled.MatchString(path), compiled != nil
}

// covers reports whether one entry matches all the paths that another does. For a regex it goes by a few that have little in common.
func (m *Memo) covers(outer, inner *entry) bool {
	if outer.kind != model.RegexPath || inner.isPattern() {
		return outer.path.Covers(*inner.path)
	}
	endings := []string{"", "/", "/x", "/0/Z-_.~%/x/"}
	switch inner.kind {
	case model.ExactPath:
		endings = endings[:1]
	case model.BytePath:
		endings = append(endings, "x", "0-")
	default:
	}
	return !slices.ContainsFunc(endings, func(ending string) bool {
		matches, _ := m.matches(outer, strings.Replace(inner.stem+ending, "//", "/", 1))
		return !matches
	})
}

// maxSearchSteps is how much work one namespace's patterns may take in a translation, besides their samples. That is some tens of
// milliseconds. It counts the same whether or not a memo has the answer, so that a memo changes no result.
const maxSearchSteps = 200_000

// commonPath looks for a path of a request that two entries both match.
// It tries a sample of each. If one is plain and the other a pattern, it also searches, for as long as the pattern's namespace may.
func (t *table) commonPath(a, b *entry) commonText {
	if a.isPattern() {
		a, b = b, a
	}
	for _, pair := range [...][2]*entry{{a, b}, {b, a}} {
		sample := t.patterns.sample(pair[0])
		matches, known := t.patterns.matches(pair[1], sample.text)
		switch {
		case sample.found && matches:
			return commonText{text: sample.text, found: true}
		case pair[0].kind == model.ExactPath:
			return commonText{impossible: known}
		}
	}
	namespace := b.route.Owner.ID.Namespace
	if a.kind == model.RegexPath || t.searchSteps[namespace] >= maxSearchSteps {
		return commonText{}
	}
	common := t.patterns.commonText(regexOf(a.path), regexOf(b.path), "/")
	t.searchSteps[namespace] += common.steps
	return common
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
