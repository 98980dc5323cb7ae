// When append runs out of room it calls runtime.growslice, which doubles a small
// slice, adds about a quarter to a large one, and rounds up to a size class.
//
//	glassgo asm -f Push examples/growth.go
package main

import "fmt"

func Push(s []int, x int) []int { return append(s, x) }

func main() {
	var s []int
	for i := range 2000 {
		before := cap(s)
		if s = Push(s, i); cap(s) != before {
			fmt.Printf("len %4d: cap %4d -> %4d\n", len(s), before, cap(s))
		}
	}
}
