// After a collection, the first object of a kind is a cache line away from the
// survivors, which another core may be writing.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"unsafe"
)

type counter struct {
	next  *counter
	count [20]int
	last  *int
}

var first, second *counter

func main() {
	first = new(counter)
	runtime.GC()
	second = new(counter)
	gap := uintptr(unsafe.Pointer(second)) - uintptr(unsafe.Pointer(first)) - unsafe.Sizeof(*first)
	// CHECK: apart: true
	println("apart:", gap >= 64)
}
