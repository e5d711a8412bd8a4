package kongcrd

import (
	"bytes"
	"maps"
	"slices"
	"strconv"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/pkg/reftrack"
)

// unknownValue stands in a config for a value that is in a Secret which we may not read yet.
const unknownValue = "refgate: not known yet"

// onlyNamesOtherSecrets reports whether all that has become of a plugin's config is that parts of it come from other Secrets.
// Only such an edit may wait for a grant, which has no deadline: any other change may be the one that keeps somebody out.
func onlyNamesOtherSecrets(earlier, latest pluginVersion) bool {
	earlierPaths, latestPaths := earlier.secretPaths(), latest.secretPaths()
	switch {
	case hasChangedSecret(earlier, latest):
		return false
	case slices.Contains(latestPaths, ""):
		return true // A Secret has the whole config.
	case slices.ContainsFunc(earlierPaths, func(path string) bool { return !slices.Contains(latestPaths, path) }):
		return false
	}
	before, err := inlineConfig(settingsOf(earlier.object).Config)
	if err != nil {
		return false
	}
	after, err := inlineConfig(settingsOf(latest.object).Config)
	for _, path := range latestPaths {
		if err == nil && !slices.Contains(earlierPaths, path) { // The value may have moved out of the inline config.
			after, err = pluginconfig.Patch(after, path, []byte(strconv.Quote(unknownValue)))
		}
	}
	return err == nil && mayBeEqual(before, after)
}

// hasChangedSecret reports whether a Secret that both versions name has other content now.
func hasChangedSecret(earlier, latest pluginVersion) bool {
	return slices.ContainsFunc(latest.secrets, func(now reftrack.Result) bool {
		return slices.ContainsFunc(earlier.secrets, func(then reftrack.Result) bool {
			return then.Ref == now.Ref && (now.Object == nil || !maps.EqualFunc(then.Object.Data, now.Object.Data, bytes.Equal))
		})
	})
}

// secretPaths returns the paths in the config that come from Secrets. The empty path is the whole config.
func (v pluginVersion) secretPaths() (paths []string) {
	for _, from := range configSources(v.object) {
		paths = append(paths, from.path)
	}
	return paths
}

// mayBeEqual compares two parts of a config. An unknownValue in the later one equals anything.
func mayBeEqual(before, after any) bool {
	switch after := after.(type) {
	case pluginconfig.Config:
		before, isMapping := before.(pluginconfig.Config)
		return isMapping && maps.EqualFunc(before, after, mayBeEqual)
	case []any:
		before, isList := before.([]any)
		return isList && slices.EqualFunc(before, after, mayBeEqual)
	default:
		return after == unknownValue || after == before
	}
}
