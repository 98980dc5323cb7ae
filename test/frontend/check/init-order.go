// The earliest variable that needs no other is initialized next, counting what
// it reaches through functions and methods.
// RUN: glassgo run %s 2>&1 | FileCheck %s --match-full-lines

package main

type T struct{}

func (T) method() int { return even(c) }
func even(n int) int  { return odd(n) + e }
func odd(n int) int {
	if n < 0 {
		return even(n)
	}
	return 0
}

func trace(name string, _ ...any) int {
	print(name)
	return 0
}

var (
	a    = trace("a", T.method)
	b    = trace("b")
	c, d = func() (int, int) { return trace("c", f), 0 }()
	e    = trace("e")
	_    = trace("_", d)
	f    = trace("f")
)

// CHECK: befca_
func main() { println() }
