package manual

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var checkout = os.DirFS("../..")

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := fs.ReadFile(checkout, file)
	require.NoError(t, err)
	return string(text)
}

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		repeats := seen[name]
		seen[name]++
		if repeats > 0 {
			name = fmt.Sprintf("%s-%d", name, repeats)
		}
		names = append(names, name)
	}
	return names
}

// brokenLinks returns the relative links of a page that lead to no file, or to no heading in it.
func brokenLinks(files fs.FS, page, text string) (broken []string) {
	prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(text, ""), "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		target := match[1]
		if !strings.Contains(target, ":") && !resolves(files, page, target) {
			broken = append(broken, target)
		}
	}
	return broken
}

func resolves(files fs.FS, page, target string) bool {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	file = path.Join(path.Dir(page), cmp.Or(file, path.Base(page)))
	if !hasAnchor {
		_, err := fs.Stat(files, file)
		return err == nil
	}
	text, err := fs.ReadFile(files, file)
	return err == nil && slices.Contains(anchors(string(text)), anchor)
}

func TestLinksResolve(t *testing.T) {
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		pages, err := fs.Glob(checkout, pattern)
		require.NoError(t, err)
		require.NotEmpty(t, pages, pattern)
		for _, page := range pages {
			assert.Empty(t, brokenLinks(checkout, page, read(t, page)), "broken links in %s", page)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	const page = "# Kong's `flags`\n# Again\n# Again\n```sh\n# Comment\n[a](in-code.md)\n```\n" +
		"[a](#kongs-flags) [a](page.md#again-1) [a](../docs) [a](https://example.com/x) `[a](in-code.md)`\n" +
		"[a](missing.md) [a](#comment) [a](page.md#again-2)"
	files := fstest.MapFS{"docs/page.md": {Data: []byte(page)}}
	assert.Equal(t, []string{"missing.md", "#comment", "page.md#again-2"}, brokenLinks(files, "docs/page.md", page))
}
