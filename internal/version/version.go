// Package version tells which build of Refgate this is.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker for released images.
var release string

// Release returns the release, or else the module version that Go recorded.
func Release() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// Describe returns the release, the commit if Go recorded one, and the toolchain and platform.
func Describe() string {
	commit := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = "commit " + setting.Value + ", "
			}
		}
	}
	return fmt.Sprintf("%s (%s%s, %s/%s)", Release(), commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
