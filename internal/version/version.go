// Package version says which build of Purser is running.
package version

import "runtime/debug"

// String is the module version that the Go toolchain stamped on the binary, or "devel" without one.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
