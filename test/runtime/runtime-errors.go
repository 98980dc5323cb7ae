// Run-time errors have gc's types and texts.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"io"
	"runtime"
	"unsafe"
)

func try(f func()) {
	defer func() {
		err := recover().(runtime.Error)
		fmt.Printf("%T: %v\n", err, err)
	}()
	f()
}

type value struct{}

func (value) Close() error { return nil }

var (
	three, minus     = 3, -1
	s                = make([]int, 1, 2)
	text, list   any = "", s
	closer           = io.Closer((*value)(nil))
	sink         any
)

func main() {
	// CHECK: runtime.boundsError: runtime error: index out of range [3] with length 1
	try(func() { sink = s[three] })
	// CHECK-NEXT: index out of range [-1]{{$}}
	try(func() { sink = s[minus] })
	// CHECK-NEXT: index out of range [18446744073709551615] with length 1
	try(func() { sink = s[uint(minus)] })
	// CHECK-NEXT: slice bounds out of range [:3] with capacity 2
	try(func() { sink = s[:three] })
	// CHECK-NEXT: slice bounds out of range [-1::]
	try(func() { sink = s[minus:1:1] })
	// CHECK-NEXT: cannot convert slice with length 1 to array or pointer to array with length 2
	try(func() { sink = [2]int(s) })
	// CHECK-NEXT: runtime.errorString: runtime error: makeslice: cap out of range
	try(func() { sink = make([]int, three, len(s)) })
	// CHECK-NEXT: unsafe.Slice: ptr is nil and len is not zero
	try(func() { sink = unsafe.Slice((*int)(nil), three) })
	// CHECK-NEXT: runtime.plainError: assignment to entry in nil map
	try(func() { map[int]int(nil)[1] = 1 })
	// CHECK-NEXT: runtime error: hash of unhashable type []int
	try(func() { map[any]int{}[list] = 1 })
	// CHECK-NEXT: runtime error: comparing uncomparable type []int
	try(func() { sink = list == list })
	// CHECK-NEXT: *runtime.TypeAssertionError: interface conversion: interface {} is string, not int
	try(func() { sink = text.(int) })
	// CHECK-NEXT: interface conversion: string is not io.Closer: missing method Close
	try(func() { sink = text.(io.Closer) })
	// CHECK-NEXT: value method main.value.Close called using nil *value pointer
	try(func() { closer.Close() })
}
