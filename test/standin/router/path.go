package router

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

const reserved = "!*'();:@&=+$,/?%#[]"

// Normalize decodes every escape but those of reserved characters, which it
// upper-cases, and then removes dot segments and repeated slashes.
func Normalize(raw string) string {
	var b strings.Builder
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '%' && i+2 < len(raw) {
			if n, err := strconv.ParseUint(raw[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
				if strings.IndexByte(reserved, c) >= 0 {
					fmt.Fprintf(&b, "%%%02X", c)
					continue
				}
			}
		}
		b.WriteByte(c)
	}
	decoded := b.String()
	clean := path.Clean(decoded)
	last := decoded[strings.LastIndexByte(decoded, '/')+1:]
	if clean != "/" && (last == "" || last == "." || last == "..") {
		clean += "/"
	}
	return clean
}

// Escape encodes what cannot stand in a request line, and leaves existing escapes alone.
func Escape(normalized string) string {
	var b strings.Builder
	for _, c := range []byte(normalized) {
		if c <= ' ' || c >= 0x7F || strings.IndexByte("\"<>\\^`{|}", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// StrippedPrefix is the part of the request's path that strip_path removes.
func (m *Match) StrippedPrefix() string {
	if !m.Route.StripPath {
		return ""
	}
	return m.Path
}

// UpstreamPath joins the service's path, which may be empty, to what is left of the request's.
func (m *Match) UpstreamPath(requestPath, base string) string {
	if base == "" {
		base = "/"
	}
	rest := requestPath[min(max(len(m.StrippedPrefix()), 1), len(requestPath)):]
	// What is left of "/a../b" must not climb out of the service's path.
	if first, after, _ := strings.Cut(rest, "/"); first == "." || first == ".." {
		rest = after
	}
	switch {
	case m.joinVerbatim && !strings.HasSuffix(base, "/"):
		return base + rest
	case rest != "":
		return strings.TrimSuffix(base, "/") + "/" + strings.TrimPrefix(rest, "/")
	case base == "/" || requestPath == "/" || m.joinVerbatim:
		return base
	case strings.HasSuffix(requestPath, "/"):
		return strings.TrimSuffix(base, "/") + "/"
	}
	return strings.TrimSuffix(base, "/")
}
