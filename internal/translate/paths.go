package translate

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/kongconfig"
)

type pathKind int

const (
	exactPath   pathKind = iota
	segmentPath          // The path and all below it: /a matches /a/b, but not /ab.
	bytePath             // Whatever starts with it: /a matches /ab too.
	regexPath            // Anchored at the start.
)

// pathMatch is one way to match a request's path. Only a regexPath's value is more than text.
type pathMatch struct {
	kind  pathKind
	value string
}

var (
	escapePattern  = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	slashesPattern = regexp.MustCompile(`//+`)

	errLonePercent = errors.New(`it has a "%" that is not followed by two hex digits`)
)

// newPathMatch checks a path as Kong would. Kong normalises a request's path before
// matching it, so text is normalised in the same way.
func newPathMatch(kind pathKind, value string, flavor kongconfig.Flavor) (pathMatch, error) {
	value = slashesPattern.ReplaceAllString(value, "/")
	lonePercent := strings.Count(value, "%") > len(escapePattern.FindAllStringIndex(value, -1))
	if kind == regexPath {
		value = strings.TrimPrefix(value, "^")
		if flavor != kongconfig.Expressions && lonePercent {
			return pathMatch{}, errLonePercent
		}
		if flavor != kongconfig.Expressions && !strings.HasPrefix(value, "/") {
			return pathMatch{}, errors.New(`a regular expression must start with "/"`)
		}
		return pathMatch{kind, value}, checkRegex(value, flavor)
	}
	if lonePercent {
		return pathMatch{}, errLonePercent
	}
	value = escapePattern.ReplaceAllStringFunc(value, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 16, 8)
		if strings.ContainsRune("!*'();:@&=+$,/?%#[]", rune(code)) {
			return strings.ToUpper(escape)
		}
		return string([]byte{byte(code)})
	})
	if !utf8.ValidString(value) {
		return pathMatch{}, errors.New("its percent-encoding is not of UTF-8 text")
	}
	clean := path.Clean("/" + value)
	isDirectory := strings.HasSuffix(value, "/") || strings.HasSuffix(value, "/.") || strings.HasSuffix(value, "/..")
	if isDirectory && clean != "/" && kind != segmentPath {
		clean += "/"
	}
	return pathMatch{kind, clean}, nil
}

var lookAroundPattern = regexp.MustCompile(`^(\(\?<?[=!]|\\[1-9])`)

// checkRegex rejects what Kong is sure to reject. Go's dialect is close to Kong's
// two but not the same, so where they may differ the verdict is left to Kong.
func checkRegex(regex string, flavor kongconfig.Flavor) error {
	_, err := syntax.Parse(regex, syntax.Perl)
	fault, ok := errors.AsType[*syntax.Error](err)
	switch {
	case !ok:
		return nil
	case fault.Code == syntax.ErrMissingParen, fault.Code == syntax.ErrUnexpectedParen,
		fault.Code == syntax.ErrMissingBracket, fault.Code == syntax.ErrTrailingBackslash:
		return fmt.Errorf("it is not a valid regular expression: %s", fault.Code)
	case flavor != kongconfig.Traditional && lookAroundPattern.MatchString(fault.Expr):
		return fmt.Errorf("the router flavor %s supports no look-around or back-reference", flavor)
	}
	return nil
}

// traditional returns the match as entries of a route's paths.
func (p pathMatch) traditional() []string {
	exact := "~" + regexp.QuoteMeta(p.value) + "$"
	switch {
	case p.kind == regexPath:
		return []string{"~" + p.value}
	case p.kind == exactPath:
		return []string{exact}
	case p.kind == segmentPath && p.value != "/":
		return []string{p.value + "/", exact}
	default:
		return []string{p.value}
	}
}

func (p pathMatch) expression() expression.Expr {
	switch {
	case p.kind == regexPath:
		return expression.Path.Matches("^" + p.value)
	case p.kind == exactPath:
		return expression.Path.Equals(p.value)
	case p.kind == segmentPath && p.value != "/":
		return expression.Or(expression.Path.Equals(p.value), expression.Path.HasPrefix(p.value+"/"))
	default:
		return expression.Path.HasPrefix(p.value)
	}
}
