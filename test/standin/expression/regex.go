package expression

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
)

var repetition = regexp.MustCompile(`^\{\d+(,\d*)?\}`)

// checkRustRegex accepts the patterns that both Go and Rust's regex crate accept.
// Go alone takes \Q, octal escapes and a brace that starts no repetition.
func checkRustRegex(pattern string) error {
	if _, err := syntax.Parse(pattern, syntax.Perl); err != nil {
		return fmt.Errorf("regex parse error: %w", err)
	}
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
			c := pattern[i]
			if c == 'Q' || c >= '0' && c <= '9' {
				return errors.New("regex parse error: unrecognized escape sequence")
			}
			if c == 'p' || c == 'P' || c == 'x' {
				i++ // These may take an argument in braces.
			}
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '{':
			if !inClass && !repetition.MatchString(pattern[i:]) {
				return errors.New("regex parse error: repetition quantifier expects a valid decimal")
			}
		}
	}
	return nil
}
