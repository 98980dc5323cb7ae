// Goexit cannot be recovered, nor cancelled by recovering a later panic.
// RUN: glassgo run %s 2>&1 | FileCheck %s --implicit-check-not=resumed
package main

import "runtime"

func exit() {
	defer func() { println("recovered", recover().(string)) }()
	defer func() { panic("later") }()
	defer func() { println("nothing:", recover() == nil) }()
	runtime.Goexit()
}

// CHECK: nothing: true
// CHECK-NEXT: recovered later
// CHECK-NEXT: outer deferred call
func main() {
	done := make(chan bool)
	go func() {
		defer close(done)
		defer println("outer deferred call")
		exit()
		println("resumed")
	}()
	<-done
}
