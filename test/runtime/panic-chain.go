// The report lists every panic still in progress, oldest first.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

// CHECK: panic: first [recovered]
// CHECK-NEXT: panic: second [recovered, repanicked]
// CHECK-NEXT: panic: third
// CHECK-EMPTY:
// CHECK-NEXT: goroutine 1 [running]:
func main() {
	defer func() { panic("third") }()
	defer func() { panic(recover()) }()
	defer func() {
		recover()
		func() {
			defer func() { recover() }()
			panic("over and done with")
		}()
		panic("second")
	}()
	panic("first")
}
