package manual

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each YAML block of the guide is a comment with the name of a file, and then that file.
func TestGuideShowsTheExamplesAsTheyAre(t *testing.T) {
	guide := read(t, "docs/guide.md")
	var shown []string
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		comment, content, _ := strings.Cut(block[1], "\n")
		file := strings.TrimPrefix(comment, "# ")
		assert.Equal(t, read(t, file), content, "the guide's copy of %s", file)
		assert.Contains(t, guide, "-f "+file, "the guide does not apply %s, so no test does", file)
		shown = append(shown, file)
	}
	files, err := fs.Glob(checkout, "examples/*")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	assert.ElementsMatch(t, files, shown)
}
