package cli

import (
	"cmp"
	"runtime/debug"
)

// version is set by the release command.
var version string

// versionOf returns the release's version, or else the one that Go has recorded.
func versionOf() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}
