// Package version says which build of Purser is running.
package version

import "runtime/debug"

// release is set by "make dist" and "make image".
var release string

// String is the release's version, else the module version that the Go toolchain stamped on the binary, else "devel".
func String() string {
	if release != "" {
		return release
	} else if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
