package kongcrd

import (
	"reflect"
	"slices"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
	"github.com/refgate/refgate/internal/object"
)

// onlyNamesOtherSecrets reports whether all that an edit does to a plugin's config is to take parts of it from other Secrets.
// Only such an edit may wait for a grant, which has no deadline: any other may be the one that keeps somebody out.
func onlyNamesOtherSecrets(earlier, latest object.Object) bool {
	earlierPaths, latestPaths := secretPaths(earlier), secretPaths(latest)
	if slices.Contains(latestPaths, "") {
		return true // The Secret has all of it.
	}
	if slices.ContainsFunc(earlierPaths, func(path string) bool { return !slices.Contains(latestPaths, path) }) {
		return false
	}
	// A value may have moved out of the inline config and into a Secret.
	moved := slices.DeleteFunc(latestPaths, func(path string) bool { return slices.Contains(earlierPaths, path) })
	before, errBefore := inlineConfigWithout(earlier, moved)
	after, errAfter := inlineConfigWithout(latest, moved)
	return errBefore == nil && errAfter == nil && reflect.DeepEqual(before, after)
}

// secretPaths returns the paths in a plugin's config that come from Secrets. The empty path is the whole config.
func secretPaths(plugin object.Object) (paths []string) {
	for _, from := range configSources(plugin) {
		paths = append(paths, from.path)
	}
	return paths
}

// inlineConfigWithout returns a plugin's inline config with null at each of the paths.
func inlineConfigWithout(plugin object.Object, paths []string) (pluginconfig.Config, error) {
	config, err := inlineConfig(settingsOf(plugin).Config)
	for _, path := range paths {
		if err == nil {
			config, err = pluginconfig.Patch(config, path, []byte("null"))
		}
	}
	return config, err
}
