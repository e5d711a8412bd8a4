// Package expression parses and evaluates Kong's router expression language.
package expression

import (
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// Expression is a parsed route condition.
type Expression struct {
	root node
	// Fields are the request fields that the expression reads.
	Fields []*Field
}

// Match is what a successful evaluation learned about the request.
type Match struct {
	// Path is the text that the last successful test of http.path matched.
	Path string
	// Captures holds regex groups by number and by name.
	Captures map[string]string
}

// Evaluate reports whether the request satisfies the expression.
func (e *Expression) Evaluate(r *Request, m *Match) bool {
	*m = Match{}
	return e.root.eval(r, m)
}

type node interface {
	eval(r *Request, m *Match) bool
}

type (
	and struct{ left, right node }
	or  struct{ left, right node }
	not struct{ inner node }
)

func (n and) eval(r *Request, m *Match) bool { return n.left.eval(r, m) && n.right.eval(r, m) }
func (n or) eval(r *Request, m *Match) bool  { return n.left.eval(r, m) || n.right.eval(r, m) }
func (n not) eval(r *Request, m *Match) bool { return !n.inner.eval(r, m) }

// predicate compares one field with one literal.
type predicate struct {
	field      *Field
	op         string
	lower, any bool

	text    string
	number  int64
	network netip.Prefix
	regex   func() *regexp.Regexp
}

func (p *predicate) eval(r *Request, m *Match) bool {
	switch {
	case p.field.number != nil:
		return p.compareNumber(int64(p.field.number(r)))
	case p.field.address != nil:
		addr := p.field.address(r)
		return addr.IsValid() && p.network.Contains(addr) == (p.op == "==" || p.op == "in")
	case p.field.text != nil:
		value := p.field.text(r)
		return value != "" && p.compareText(value, m)
	}
	values := p.field.list(r)
	for _, value := range values {
		if p.compareText(value, m) == p.any {
			return p.any
		}
	}
	return len(values) > 0 && !p.any
}

func (p *predicate) compareNumber(n int64) bool {
	switch p.op {
	case "==":
		return n == p.number
	case "!=":
		return n != p.number
	case "<":
		return n < p.number
	case "<=":
		return n <= p.number
	case ">":
		return n > p.number
	default:
		return n >= p.number
	}
}

func (p *predicate) compareText(value string, m *Match) bool {
	if p.lower {
		value = strings.ToLower(value)
	}
	matched, ok := p.text, false
	switch p.op {
	case "!=":
		return value != p.text
	case "contains":
		return strings.Contains(value, p.text)
	case "==":
		ok = value == p.text
	case "^=":
		ok = strings.HasPrefix(value, p.text)
	case "=^":
		ok = strings.HasSuffix(value, p.text)
	default:
		matched, ok = m.Capture(p.regex(), value)
	}
	if ok && p.field.Name == "http.path" {
		m.Path = matched
	}
	return ok
}

// Capture runs re on value, records the groups that took part and returns the matched text.
func (m *Match) Capture(re *regexp.Regexp, value string) (string, bool) {
	at := re.FindStringSubmatchIndex(value)
	if at == nil {
		return "", false
	}
	if m.Captures == nil {
		m.Captures = map[string]string{}
	}
	for i, name := range re.SubexpNames() {
		if at[2*i] < 0 {
			continue
		}
		group := value[at[2*i]:at[2*i+1]]
		m.Captures[strconv.Itoa(i)] = group
		if name != "" {
			m.Captures[name] = group
		}
	}
	return value[at[0]:at[1]], true
}
