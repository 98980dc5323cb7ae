// A traceback names each function and line, inlined or not, and the creator.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
// RUN: not glassgo run -O0 %s 2>&1 | FileCheck %s
package main

type node struct{ next *node }

// CHECK: panic: runtime error: invalid memory address or nil pointer dereference
// CHECK-NEXT: [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x{{.*}}]
// CHECK-EMPTY:
// CHECK-NEXT: goroutine {{[0-9]+}} [running]:

// CHECK-NEXT: main.(*node).follow(
// CHECK-NEXT: traceback.go:[[#@LINE+1]]
func (n *node) follow() *node { return n.next }

// CHECK-NEXT: main.twice[...](
// CHECK-NEXT: traceback.go:[[#@LINE+1]]
func twice[T interface{ follow() T }](n T) T { return n.follow().follow() }

// CHECK-NEXT: main.main.func1(
// CHECK-NEXT: traceback.go:[[#@LINE+4]]
// CHECK-NEXT: created by main.main in goroutine 1
// CHECK-NEXT: traceback.go:[[#@LINE+2]]
func main() {
	go func(n *node) { twice(n) }(new(node))
	select {}
}
