package explain

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// reserved are the characters that mean something else when they are escaped. Kong neither escapes nor unescapes them.
const reserved = "!*'();:@&=+$,/?%#[]"

var escapePattern = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// normalise returns the path that Kong matches: without needless escapes, dot segments or repeated slashes.
func normalise(sent string) string {
	plain := escapePattern.ReplaceAllStringFunc(sent, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 16, 8)
		if strings.ContainsRune(reserved, rune(code)) {
			return strings.ToUpper(escape)
		}
		return string([]byte{byte(code)})
	})
	clean, last := path.Clean(plain), plain[strings.LastIndexByte(plain, '/')+1:]
	if clean != "/" && (last == "" || last == "." || last == "..") {
		clean += "/"
	}
	return clean
}

// escape returns a normalised path as Kong sends it to a backend.
func escape(plain string) string {
	const unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"
	var out strings.Builder
	for _, c := range []byte(plain) {
		if strings.IndexByte(unreserved+reserved, c) >= 0 {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

// pathMatch is what a route's path has found in that of a request.
type pathMatch struct {
	// prefix is what strip-path removes.
	prefix string
	// captures are by their number and by their name.
	captures map[string]string
}

// matchPath is false for a regex that is not in Go's dialect, too.
func matchPath(p model.Path, sent string) (match pathMatch, ok bool) {
	regex, isRegex := p.Regex()
	if !isRegex {
		match.prefix = p.Value
		if p.Kind == model.SegmentPath && p.Value != "/" && p.Value != sent {
			match.prefix += "/"
		}
		return match, p.Covers(model.Path{Kind: model.ExactPath, Value: sent})
	}
	compiled, err := regexp.Compile("^" + regex)
	if err != nil {
		return match, false
	}
	groups := compiled.FindStringSubmatch(sent)
	if groups == nil {
		return match, false
	}
	match = pathMatch{prefix: groups[0], captures: map[string]string{}}
	for i, name := range compiled.SubexpNames() {
		match.captures[strconv.Itoa(i)], match.captures[name] = groups[i], groups[i]
	}
	return match, true
}

// matchedPath returns what the router has matched. A route may have several paths that fit, and an expression stops at the first.
func (t trip) matchedPath() pathMatch {
	if t.flavor == kong.Expressions {
		for _, p := range t.winner.Route.Match.(*model.RequestMatch).Paths {
			if match, ok := matchPath(p, t.request.path); ok {
				return match
			}
		}
	}
	match, _ := matchPath(t.winner.Path, t.request.path)
	return match
}

// routedPath returns the path that the router gives the backend, before any plugin, and the steps that have led to it.
func (t trip) routedPath() (routed string, steps []string) {
	route, sent := t.winner.Route, t.request.path
	if escape(sent) != t.request.rawPath {
		steps = append(steps, "Kong normalises it to "+escape(sent))
	}
	strips, rest := route.Handling.StripPath == model.Yes && !route.IsGRPC(), sent[1:]
	if strips {
		prefix := t.matchedPath().prefix
		rest = withoutLeadingDots(sent[len(prefix):])
		steps = append(steps, "konghq.com/strip-path removes "+escape(prefix))
	}
	base := cmp.Or(route.Backend.Path, "/")
	if base != "/" {
		steps = append(steps, "the Service's konghq.com/path puts "+base+" in front")
	}

	// Only the traditional router knows path_handling.
	if t.flavor == kong.Traditional && route.Handling.PathHandling == "v1" {
		if strings.HasSuffix(base, "/") {
			rest = strings.TrimPrefix(rest, "/")
		}
		return escape(base + rest), append(steps, "konghq.com/path-handling v1 adds no slash between the parts")
	}
	folder := strings.TrimSuffix(base, "/")
	switch {
	case rest != "":
		return escape(folder + "/" + strings.TrimPrefix(rest, "/")), steps
	case sent == "/":
		return escape(base), steps
	case strings.HasSuffix(sent, "/"):
		return escape(folder + "/"), steps
	default:
		return escape(cmp.Or(folder, "/")), steps
	}
}

// withoutLeadingDots drops the dot segment that stripping a part of a segment can leave, as "/a" does of "/a../b".
func withoutLeadingDots(rest string) string {
	if first, after, _ := strings.Cut(rest, "/"); first == "." || first == ".." {
		return after
	}
	return rest
}
