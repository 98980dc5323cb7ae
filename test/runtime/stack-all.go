// runtime.Stack shows the other goroutines on request, and stops at its buffer.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

func wait(c chan int) { <-c }

func main() {
	runtime.GOMAXPROCS(1)
	go wait(make(chan int))
	for range 100 {
		runtime.Gosched()
	}
	buf := make([]byte, 4096)
	// CHECK: goroutine 1 [running]:
	// CHECK-NEXT: main.main(
	// CHECK: goroutine {{[0-9]+}} [chan receive]:
	// CHECK-NEXT: main.wait(
	println(string(buf[:runtime.Stack(buf, true)]))
	// CHECK: {{^}}gorou{{$}}
	println(string(buf[:runtime.Stack(buf[:5], false)]))
}
