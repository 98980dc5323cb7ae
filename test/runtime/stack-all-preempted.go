// A goroutine's stack can be printed wherever it was stopped, in the runtime too.
// RUN: glassgo run %s 2>&1 | FileCheck %s
// CHECK: done

package main

import "runtime"

func main() {
	runtime.GOMAXPROCS(2)
	started := make(chan bool)
	go func() {
		buffer := make([]byte, 1<<14)
		for close(started); ; {
			runtime.Stack(buffer, false)
		}
	}()
	<-started
	buffer := make([]byte, 1<<14)
	for range 200 {
		runtime.Stack(buffer, true)
		for range 20 { // Gives the other time to get going again.
			runtime.Stack(buffer, false)
		}
	}
	println("done")
}
