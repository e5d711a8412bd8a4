package render

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

func FuzzAnExactPathMatchesItselfAlone(f *testing.F) {
	for _, seed := range []string{"/a.b", "/(x)+[y]$", "/%41%2f%25", "/a/../b/.", `/\`, "/100%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, err := model.NewPath(model.ExactPath, text, kong.TraditionalCompatible)
		if err != nil {
			return
		}
		again, err := model.NewPath(model.ExactPath, path.Value, kong.TraditionalCompatible)
		require.NoError(t, err)
		require.Equal(t, path, again, "Kong refuses a path that is not normalised")

		regex := regexp.MustCompile("^" + strings.TrimPrefix(traditionalPaths(path, "")[0], "~"))
		require.True(t, regex.MatchString(path.Value))
		_, size := utf8.DecodeLastRuneInString(path.Value)
		for _, other := range []string{path.Value + "x", path.Value[:len(path.Value)-size], strings.ReplaceAll(path.Value, ".", "x")} {
			require.Equal(t, other == path.Value, regex.MatchString(other), other)
		}
	})
}
