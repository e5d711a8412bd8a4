package translate

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kongconfig"
)

func FuzzAnExactPathMatchesItselfAlone(f *testing.F) {
	for _, seed := range []string{"/a.b", "/(x)+[y]$", "/%41%2f%25", "/a/../b/.", `/\`, "/100%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, err := newPathMatch(exactPath, text, kongconfig.TraditionalCompatible)
		if err != nil {
			return
		}
		again, err := newPathMatch(exactPath, path.value, kongconfig.TraditionalCompatible)
		require.NoError(t, err)
		require.Equal(t, path, again, "Kong refuses a path that is not normalised")

		regex := regexp.MustCompile("^" + strings.TrimPrefix(path.traditional()[0], "~"))
		require.True(t, regex.MatchString(path.value))
		_, size := utf8.DecodeLastRuneInString(path.value)
		for _, other := range []string{path.value + "x", path.value[:len(path.value)-size], strings.ReplaceAll(path.value, ".", "x")} {
			require.Equal(t, other == path.value, regex.MatchString(other), other)
		}
	})
}
