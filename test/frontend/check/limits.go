// A type too large or too tangled to compile is an error, not a crash.
// RUN: expect-errors check %s

package p

type _ [1 << 50]byte // ERROR "larger than address space"

var _ chan [1<<16 - 1]byte
var _ chan [1 << 16]byte // ERROR "channel element type too large"

type Endless interface { // ERROR "anonymous interface refers to itself"
	Next() interface{ Endless }
}
