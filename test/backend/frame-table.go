// A return address leads to its line, through every inlined call.
//
// RUN: glassgo run %s 2>&1 | FileCheck %s
// RUN: glassgo run -O0 %s 2>&1 | FileCheck %s

package main

import "runtime"

//go:noinline
func report() {
	var pcs [4]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs[:])])
	for {
		frame, _ := frames.Next()
		println(frame.Function, frame.File, frame.Line)
		if frame.Function == "main.main" {
			return
		}
	}
}

// CHECK: main.inner[...] /{{.*}}/frame-table.go [[@LINE+1]]
func inner[T any](T) { report() }

// CHECK-NEXT: main.outer /{{.*}}/frame-table.go [[@LINE+1]]
func outer() { inner([]int{}) }

func main() {
	// CHECK-NEXT: main.main /{{.*}}/frame-table.go [[@LINE+1]]
	outer()
	// CHECK-NEXT: main.main /{{.*}}/frame-table.go [[@LINE+1]]
	report()
	// CHECK-NEXT: main.main /elsewhere/grammar.y 70
//line /elsewhere/grammar.y:70
	report()
}
