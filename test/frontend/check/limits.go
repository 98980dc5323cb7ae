// A type too large or too tangled to compile is an error, not a crash.
// RUN: expect-errors check %s

package p

type _ [1 << 50]byte // ERROR "larger than address space"

var _ chan [1<<16 - 1]byte
var _ chan [1 << 16]byte // ERROR "channel element type too large"

var Big [1 << 31]byte // ERROR "Big: symbol too large"

func Passes(a, b [1 << 29]byte) {} // ERROR "stack frame too large .>1GB.: 1024 MB in Passes"

func Copies(a *[1 << 30]byte) { // ERROR "stack frame too large"
	for _, b := range *a {
		_ = b
	}
}

func Counts(a *[1 << 30]byte) {
	for i := range *a {
		_ = i
	}
}

type Endless interface { // ERROR "anonymous interface refers to itself"
	Next() interface{ Endless }
}
