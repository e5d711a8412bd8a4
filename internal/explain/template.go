package explain

import (
	"cmp"
	"regexp"
	"strings"
)

// expressionPattern finds a capture by its number or name, or a quoted text, at the start of a template's expression.
var expressionPattern = regexp.MustCompile(
	`^(?:uri_captures(?:\[([1-9]\d*)\]|\[["']([A-Za-z_]\w*)["']\]|\.([A-Za-z_]\w*))|"([^"\\]*)")\)`)

// render returns what a value of request-transformer comes to. That is not known if it has any other Lua than captures and texts.
func render(template string, captures map[string]string) (text string, known bool) {
	var out strings.Builder
	for {
		literal, rest, found := strings.Cut(template, "$(")
		out.WriteString(literal)
		if !found {
			return out.String(), true
		}
		parts := expressionPattern.FindStringSubmatch(rest)
		if parts == nil {
			return "", false
		}
		if capture := cmp.Or(parts[1], parts[2], parts[3]); capture != "" {
			out.WriteString(captures[capture])
		} else {
			out.WriteString(parts[4])
		}
		template = rest[len(parts[0]):]
	}
}
