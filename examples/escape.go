// A variable is on the heap only if its address can outlive its function.
//
//	glassgo asm -O0 -f 'Stays|Escapes' examples/escape.go
package main

import (
	"fmt"
	"runtime"
)

var kept *int

func read(p *int) int { return *p }

func Stays() {
	x := 1
	read(&x)
}

func Escapes() {
	x := 1
	kept = &x
}

func allocations(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func main() {
	fmt.Println("Stays allocates", allocations(Stays))
	fmt.Println("Escapes allocates", allocations(Escapes))
}
