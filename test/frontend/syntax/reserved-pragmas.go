// The runtime's pragmas, and cgo's, are not for programs.
// RUN: expect-errors check %s
package p

//go:systemstack // ERROR "//go:systemstack only allowed in runtime"
func f() {}

//go:cgo_ldflag // ERROR "only allowed in cgo-generated code"
func g() {}
