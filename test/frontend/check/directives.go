// A directive must apply to something, and a body may be left out only for one.
// RUN: expect-errors check %s

package p

import (
	_ "embed"
	_ "unsafe"
)

//go:linkname now time.now
func now() (int64, int32, int64)

func absent() // ERROR "missing function body"

//go:noescape
func present() {} // ERROR "can only use //go:noescape with external func"

//go:systemstack // ERROR "//go:systemstack only allowed in runtime"
func special() {}

//go:embed directives.go // ERROR "go:embed cannot apply to multiple vars"
var text, more string
