// Sizes are gc's, and are constant unless they depend on a type argument.
// RUN: expect-errors check %s

package p

import "unsafe"

type (
	Padded struct {
		a bool
		b int64
		c int16
	}
	EmptyLast struct {
		a int32
		z struct{}
	}
	Outer struct {
		x int32
		Padded
		*EmptyLast
	}
)

func (Outer) m() {}

var o Outer

var (
	_ [24]int = [unsafe.Sizeof(Padded{})]int{}
	_ [8]int  = [unsafe.Sizeof(EmptyLast{})]int{}
	_ [4]int  = [unsafe.Alignof(complex64(0))]int{}
	_ [24]int = [unsafe.Offsetof(o.c)]int{}

	_ = unsafe.Offsetof(o)            // ERROR "o is not a selector expression"
	_ = unsafe.Offsetof(o.y)          // ERROR "Outer has no single field y"
	_ = unsafe.Offsetof(o.m)          // ERROR "o.m is a method value"
	_ = unsafe.Offsetof(o.z)          // ERROR "field z is embedded via a pointer in Outer"
	_ = unsafe.Sizeof([1 << 62]int{}) // ERROR "is too large"
	_ = unsafe.Slice(o, 1)            // ERROR "o .* is not a pointer"
	_ = unsafe.SliceData(o)           // ERROR "o .* is not a slice"
	_ = unsafe.String(nil, -1)        // ERROR "length -1 .* must not be negative"
	_ = unsafe.Add(nil, -1)
)

func _[P any](p P) {
	const _ = unsafe.Sizeof(&p)
	const _ = unsafe.Sizeof([1]P{}) // ERROR "is not constant"
}
