// Endless recursion is a fatal error, at the limit that the program has set.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

import "runtime/debug"

func forever(n int) int { return forever(n+1)*3 + forever(n+2) }

// CHECK: runtime: goroutine stack exceeds 20000000-byte limit
// CHECK: fatal error: stack overflow
// CHECK: main.forever(
func main() {
	debug.SetMaxStack(20_000_000)
	defer func() { recover() }()
	forever(0)
}
