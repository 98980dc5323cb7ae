// A long traceback keeps fifty calls at each end.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

// CHECK-COUNT-50: main.dive(
// CHECK-NEXT: traceback-elided.go
// CHECK-NEXT: ...902 frames elided...
// CHECK-COUNT-49: main.dive(
// CHECK-NEXT: traceback-elided.go
// CHECK-NEXT: main.main(
func dive(depth int) {
	if depth == 0 {
		panic("bottom")
	}
	dive(depth - 1)
}

func main() { dive(1000) }
