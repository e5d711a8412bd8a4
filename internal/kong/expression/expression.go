// Package expression writes predicates in the language of Kong's expressions router.
package expression

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Expr is a predicate. The zero value is none, and drops out of And and Or.
type Expr string

// Field is something that a predicate can test.
type Field string

// The string fields.
const (
	Protocol Field = "net.protocol"
	SNI      Field = "tls.sni"
	Method   Field = "http.method"
	Host     Field = "http.host"
	Path     Field = "http.path"
)

// AnyPort is true of every request. Kong's match cache ignores the scheme, so that
// the first request for a URL would decide for both http and https; naming the
// port in any one route adds it to the cache key, which tells the two apart.
const AnyPort Expr = "net.dst.port > 0"

// AnyClient is true of every stream. It does for TCP and UDP on one port what AnyPort does
// for the schemes, by putting the client's address into the key of Kong's match cache.
const AnyClient Expr = "(net.src.port > 0) && (net.src.ip in 0.0.0.0/0 || net.src.ip in ::/0)"

// Header returns the field of a header whose name has only letters, digits, "-" and "_".
func Header(name string) Field {
	return Field("http.headers." + strings.ReplaceAll(strings.ToLower(name), "-", "_"))
}

// Query returns the field of a query parameter whose name has only letters, digits and "_".
func Query(name string) Field { return Field("http.queries." + name) }

// OnPort is true of traffic for that port.
func OnPort(port int) Expr { return Expr("net.dst.port == " + strconv.Itoa(port)) }

// NotOnPorts is true of a request for none of the ports.
func NotOnPorts(ports []int) Expr {
	terms := make([]Expr, len(ports))
	for i, port := range ports {
		terms[i] = Expr("net.dst.port != " + strconv.Itoa(port))
	}
	return And(terms...)
}

// Not is true if the term is not. Kong has it from 3.6 on.
func Not(term Expr) Expr { return "!(" + term + ")" }

// Differs tests for a field that is there and has other text. The text must be free of operators, as a host name is.
func (f Field) Differs(text string) Expr { return f.compare("!=", text) }

// Equals tests for exactly that text.
func (f Field) Equals(text string) Expr { return f.literal("==", text, "^", "$") }

// HasPrefix tests for that text at the start.
func (f Field) HasPrefix(text string) Expr { return f.literal("^=", text, "^", "") }

// HasSuffix tests for that text at the end.
func (f Field) HasSuffix(text string) Expr { return f.literal("=^", text, "", "$") }

// Matches tests for a regular expression, which is not anchored.
func (f Field) Matches(regex string) Expr { return f.compare("~", regex) }

// NeedsRegex reports whether a text is compared by a regex, where its dots are escaped.
// Kong replaces "net.port" before an operator even inside a string.
func NeedsRegex(text string) bool { return strings.Contains(text, "net.port") }

// literal compares with text.
func (f Field) literal(operator, text, start, end string) Expr {
	if NeedsRegex(text) {
		return f.Matches(start + regexp.QuoteMeta(text) + end)
	}
	return f.compare(operator, text)
}

// These are the only escapes that the language has, so strconv.Quote will not do.
var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

// Escape returns an operand as it stands between its quotes.
func Escape(operand string) string { return escaper.Replace(operand) }

func (f Field) compare(operator, operand string) Expr {
	return Expr(string(f) + " " + operator + ` "` + Escape(operand) + `"`)
}

// And is true if all terms are.
func And(terms ...Expr) Expr { return join(" && ", terms) }

// Or is true if any term is.
func Or(terms ...Expr) Expr { return join(" || ", terms) }

// AnyOf is true if the predicate of any item is.
func AnyOf[T any](items []T, predicate func(T) Expr) Expr {
	terms := make([]Expr, len(items))
	for i, item := range items {
		terms[i] = predicate(item)
	}
	return Or(terms...)
}

// join always uses parentheses: in this language || binds tighter than &&.
func join(operator string, terms []Expr) Expr {
	terms = slices.DeleteFunc(slices.Clone(terms), func(term Expr) bool { return term == "" })
	if len(terms) == 1 {
		return terms[0]
	}
	var b strings.Builder
	for i, term := range terms {
		if i > 0 {
			b.WriteString(operator)
		}
		b.WriteByte('(')
		b.WriteString(string(term))
		b.WriteByte(')')
	}
	return Expr(b.String())
}
