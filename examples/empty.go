// A value of size zero needs no memory: its address is that of runtime.zerobase.
//
//	glassgo asm -f New examples/empty.go
package main

import (
	"fmt"
	"unsafe"
)

//go:linkname zerobase runtime.zerobase
var zerobase uintptr

func New() *struct{} { return new(struct{}) }

// An empty field at the end is padded, so that its address stays in the struct.
type (
	leading struct {
		_ struct{}
		n int64
	}
	trailing struct {
		n int64
		_ struct{}
	}
)

func main() {
	fmt.Println("at zerobase:", unsafe.Pointer(New()) == unsafe.Pointer(&zerobase))
	fmt.Println("a million of them:", unsafe.Sizeof([1e6]struct{}{}), "bytes")
	fmt.Println("first field:", unsafe.Sizeof(leading{}), "last field:", unsafe.Sizeof(trailing{}))
}
