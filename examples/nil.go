// Six kinds of type can be nil, and for each the first word alone decides.
//
//	glassgo asm -f IsNil examples/nil.go
package main

import (
	"fmt"
	"unsafe"
)

func IsNil(s []byte) bool { return s == nil }

func main() {
	var (
		s []byte
		e error
		m map[string]int
		c chan int
		f func()
		p *int
	)
	fmt.Println("sizes:", unsafe.Sizeof(s), unsafe.Sizeof(e), unsafe.Sizeof(m),
		unsafe.Sizeof(c), unsafe.Sizeof(f), unsafe.Sizeof(p))
	fmt.Println("all nil:", IsNil(s), e == nil, m == nil, c == nil, f == nil, p == nil)

	// An empty slice has an array word, so it is not nil.
	fmt.Println("empty slice:", IsNil([]byte{}))

	// An interface that holds a nil pointer has a type word, so it is not nil.
	var boxed any = p
	fmt.Println("boxed nil pointer:", boxed == nil)
}
