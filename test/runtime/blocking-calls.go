// A goroutine that blocks in the kernel holds up neither the others nor the
// collector, even with one processor.
// RUN: env GOMAXPROCS=1 glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"syscall"
)

func main() {
	var pipe [2]int
	syscall.Pipe(pipe[:])
	got := make(chan byte)
	for range 5 {
		go func() {
			buffer := make([]byte, 1)
			syscall.Read(pipe[0], buffer)
			got <- buffer[0]
		}()
		runtime.Gosched()
	}
	runtime.GC()
	syscall.Write(pipe[1], []byte{1, 2, 3, 4, 5})
	// CHECK: sum: 15
	println("sum:", <-got+<-got+<-got+<-got+<-got)
}
