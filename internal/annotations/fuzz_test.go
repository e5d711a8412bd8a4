package annotations_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/annotations"
)

// The annotations' values are tested through translation's scenarios. These targets hold what must be true of any value.

func FuzzARestrictionIsHonouredOrClosesTheRoute(f *testing.F) {
	for _, seed := range []string{"https", "get,POST", "a.example.com", "grpc, http", "*", " , ", "~*("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		isBlank := strings.TrimSpace(strings.ReplaceAll(value, ",", "")) == ""
		for key, honoured := range map[string]func(annotations.Route) bool{
			annotations.Protocols:           func(r annotations.Route) bool { return len(r.Protocols) > 0 },
			annotations.Methods:             func(r annotations.Route) bool { return len(r.Methods) > 0 },
			annotations.SNIs:                func(r annotations.Route) bool { return len(r.SNIs) > 0 },
			annotations.HeadersPrefix + "x": func(r annotations.Route) bool { return len(r.Headers["x"]) > 0 },
		} {
			route, problems := annotations.ParseRoute(map[string]string{key: value})
			closes := slices.ContainsFunc(problems, func(p annotations.Problem) bool { return p.Key == key && p.Protective })
			require.True(t, isBlank || honoured(route) != closes, "%s: %+v, %v", key, route, problems)
		}
	})
}

var ourLua = regexp.MustCompile(`\$\((uri_captures\[\d+\]|"\$")\)`)

func FuzzARewriteRunsNoLuaOfTheUsers(f *testing.F) {
	for _, seed := range []string{"/a/$1", `/\$(os.exit())`, `/\$$1(`, "/$(x)", `/\`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		route, problems := annotations.ParseRoute(map[string]string{annotations.Rewrite: value})
		require.NotEqual(t, route.Rewrite == "", len(problems) == 0)
		require.NotContains(t, ourLua.ReplaceAllString(route.Rewrite, "_"), "$(")
	})
}

func FuzzServiceValuesAndTagsAreOnesThatKongTakes(f *testing.F) {
	for _, seed := range []string{"/a", "//", "0", "60000", "a,b/c", "/%zz"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		values := map[string]string{annotations.Path: value, annotations.ReadTimeout: value, annotations.Tags: value}
		service, _ := annotations.ParseService(values)
		require.True(t, service.Path == "" || service.Path[0] == '/' && !strings.Contains(service.Path, "//"))
		require.True(t, service.ReadTimeout == nil || *service.ReadTimeout > 0)
		tags, _ := annotations.ParseTags(values)
		for _, tag := range tags {
			require.Regexp(t, `^[^/,\x00-\x1f\x7f]+$`, tag)
		}
	})
}
