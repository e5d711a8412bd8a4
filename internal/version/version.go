// Package version tells which build of Refgate this is.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// The linker sets these for the image and for released binaries.
var release, commit string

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

// Describe returns the release, the commit if it is known, and the toolchain and platform.
func Describe() string {
	build := fmt.Sprintf("%s, %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if hash := revision(); hash != "" {
		build = "commit " + hash + ", " + build
	}
	return fmt.Sprintf("%s (%s)", Release(), build)
}

// revision returns the commit that the linker was given, or else the one that Go recorded.
// Go records none outside a git clone, or with -buildvcs=false.
func revision() string {
	if commit != "" {
		return commit
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
