package model

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refgate/refgate/internal/kong"
)

// PathKind says how a [Path] is compared with that of a request.
type PathKind uint8

const (
	// ExactPath matches the path alone.
	ExactPath PathKind = iota
	// SegmentPath matches the path and all below it: /a matches /a/b, but not /ab.
	SegmentPath
	// BytePath matches whatever starts with the path: /a matches /ab too.
	BytePath
	// RegexPath is a regular expression that is anchored at the start.
	RegexPath
	// GRPCMethodPath matches a call of the method in any service. Its value is the method's name.
	GRPCMethodPath
)

// Capture says what a SegmentPath hands to a plugin that rewrites it. It does not change which requests match.
type Capture uint8

const (
	// NoCapture hands over nothing.
	NoCapture Capture = iota
	// CaptureAfterSlash hands over "b" when /a matches /a/b.
	CaptureAfterSlash
	// CaptureWithSlash hands over "/b" when /a matches /a/b.
	CaptureWithSlash
)

// Path is one way to match a request's path. Only the value of a RegexPath is more than plain text.
type Path struct {
	Kind    PathKind
	Capture Capture
	// Promoted has the traditional routers get a prefix as a regex, because they give a priority to nothing else.
	Promoted bool
	// Marked has the path's regexes written as no other route writes them. The traditional router looks routes up by that text.
	Marked   bool
	Position Position
	Value    string
}

// Position is where an object asks for a path: the index of the rule, and that of the path or match in the rule.
type Position struct{ Rule, Item uint16 }

// PositionOf returns the position for two indexes. No object is large enough for one that does not fit.
func PositionOf(rule, item int) Position { return Position{Rule: uint16(rule), Item: uint16(item)} }

// SameAs reports whether two paths are written alike, wherever they stand.
func (p Path) SameAs(other Path) bool {
	return p.Kind == other.Kind && p.Capture == other.Capture && p.Value == other.Value
}

// ChallengeFolder is where an ACME server asks for the tokens of HTTP-01 challenges.
const ChallengeFolder = "/.well-known/acme-challenge/"

// IsChallenge reports whether the path is for ACME challenges, and for nothing else.
func (p Path) IsChallenge() bool {
	return p.Kind != RegexPath && (strings.HasPrefix(p.Value, ChallengeFolder) || p.Value == ChallengeFolder[:len(ChallengeFolder)-1])
}

var (
	escapePattern  = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	slashesPattern = regexp.MustCompile(`//+`)

	errLonePercent = errors.New(`it has a "%" that is not followed by two hex digits`)
)

// NewPath checks a path as Kong would. Kong normalises a request's path before
// matching it, so text is normalised in the same way.
func NewPath(kind PathKind, value string, flavor kong.Flavor) (Path, error) {
	value = slashesPattern.ReplaceAllString(value, "/")
	lonePercent := strings.Count(value, "%") > len(escapePattern.FindAllStringIndex(value, -1))
	if kind == RegexPath {
		value = strings.TrimPrefix(value, "^")
		if flavor != kong.Expressions && lonePercent {
			return Path{}, errLonePercent
		}
		if flavor != kong.Expressions && !strings.HasPrefix(value, "/") {
			return Path{}, errors.New(`a regular expression must start with "/"`)
		}
		return Path{Kind: kind, Value: value}, CheckRegex(value, flavor)
	}
	if lonePercent {
		return Path{}, errLonePercent
	}
	value = escapePattern.ReplaceAllStringFunc(value, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 16, 8)
		if strings.ContainsRune("!*'();:@&=+$,/?%#[]", rune(code)) {
			return strings.ToUpper(escape)
		}
		return string([]byte{byte(code)})
	})
	if !utf8.ValidString(value) {
		return Path{}, errors.New("its percent-encoding is not of UTF-8 text")
	}
	clean := path.Clean("/" + value)
	isDirectory := strings.HasSuffix(value, "/") || strings.HasSuffix(value, "/.") || strings.HasSuffix(value, "/..")
	if isDirectory && clean != "/" && kind != SegmentPath {
		clean += "/"
	}
	return Path{Kind: kind, Value: clean}, nil
}

var lookAroundPattern = regexp.MustCompile(`^(\(\?<?[=!]|\\[1-9])`)

// CheckRegex rejects what Kong is sure to reject. Go's dialect is close to the two
// that Kong uses, but not the same. Where they may differ, the verdict is left to Kong.
func CheckRegex(regex string, flavor kong.Flavor) error {
	_, err := syntax.Parse(regex, syntax.Perl)
	syntaxErr, ok := errors.AsType[*syntax.Error](err)
	switch {
	case !ok:
		return nil
	case syntaxErr.Code == syntax.ErrMissingParen, syntaxErr.Code == syntax.ErrUnexpectedParen,
		syntaxErr.Code == syntax.ErrMissingBracket, syntaxErr.Code == syntax.ErrTrailingBackslash:
		return fmt.Errorf("it is not a valid regular expression: %s", syntaxErr.Code)
	case flavor != kong.Traditional && lookAroundPattern.MatchString(syntaxErr.Expr):
		return fmt.Errorf("the router flavor %s supports no look-around or back-reference", flavor)
	}
	return nil
}

// Regex returns the regular expression for the path, if it needs one under every router.
func (p Path) Regex() (regex string, ok bool) {
	const anything = `[\s\S]*` // A dot would let a path with a line break slip past the route.
	switch {
	case p.Kind == RegexPath:
		return p.Value, true
	case p.Kind == GRPCMethodPath:
		return "/[^/]+/" + regexp.QuoteMeta(p.Value) + "$", true
	case p.Capture == NoCapture:
		return "", false
	case p.Value == "/":
		return "/(" + anything + ")", true
	case p.Capture == CaptureAfterSlash:
		return regexp.QuoteMeta(p.Value) + "(?:/|$)(" + anything + ")", true
	default:
		return regexp.QuoteMeta(p.Value) + "((?:/" + anything + ")?)$", true
	}
}

// IsRoot reports whether p is the prefix "/", which matches every path.
func (p Path) IsRoot() bool { return p.Value == "/" && (p.Kind == SegmentPath || p.Kind == BytePath) }

// Covers reports whether p is sure to match every path that other does.
func (p Path) Covers(other Path) bool {
	switch {
	case p.Kind == other.Kind && p.Value == other.Value, p.IsRoot():
		return true
	case p.Kind == BytePath:
		return !other.IsPattern() && strings.HasPrefix(other.Value, p.Value)
	case p.Kind != SegmentPath, other.Kind != SegmentPath && other.Kind != ExactPath:
		return false
	default:
		return isAtOrBelow(other.Value, p.Value)
	}
}

func isAtOrBelow(path, segments string) bool {
	rest, ok := strings.CutPrefix(path, segments)
	return ok && (rest == "" || rest[0] == '/')
}

// IsPattern reports whether the paths that p matches cannot be told from its value by comparing text.
func (p Path) IsPattern() bool { return p.Kind == RegexPath || p.Kind == GRPCMethodPath }

// MayOverlap reports whether some path may match both.
func (p Path) MayOverlap(other Path) bool {
	// No segment covers a BytePath, which may lie within one all the same.
	startsWithin := func(inner, outer Path) bool {
		return inner.Kind == BytePath && outer.Covers(Path{Kind: ExactPath, Value: inner.Value})
	}
	return p.IsPattern() || other.IsPattern() || p.Covers(other) || other.Covers(p) ||
		startsWithin(p, other) || startsWithin(other, p)
}
