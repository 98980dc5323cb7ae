package debug

import (
	"strings"
	_ "unsafe" // for go:linkname
)

//go:linkname buildInfo runtime.buildInfo
func buildInfo() string

// modinfo has a margin at each end, which ReadBuildInfo cuts off unread.
func modinfo() string {
	margin := strings.Repeat(" ", 16)
	return margin + buildInfo() + margin
}
