// Package version tells which build of Refgate this is.
package version

import "runtime/debug"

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
