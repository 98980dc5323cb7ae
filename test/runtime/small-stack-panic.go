// Wherever a goroutine stands in its smallest stack, it can fault, recover and
// print a traceback.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"runtime/debug"
	"strings"
)

var nowhere *int

//go:noinline
func fail(depth int) int {
	if depth == 0 {
		return *nowhere
	}
	return fail(depth-1) * depth
}

func main() {
	right := make(chan bool)
	count := 0
	for i := range 300 {
		depth := i % 90
		go func() {
			defer func() {
				calls := strings.Count(string(debug.Stack()), "main.fail(")
				right <- recover() != nil && calls == depth+1
				select {} // Keep the stack, so that the large ones run out.
			}()
			println(fail(depth))
		}()
		if <-right {
			count++
		}
	}
	// CHECK: right: 300
	println("right:", count)
}
