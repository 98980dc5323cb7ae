// A panic ends the program even if its deferred calls let main return.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

// CHECK: panic: late
func main() {
	done := make(chan bool)
	go func() {
		defer close(done)
		panic("late")
	}()
	<-done
}
