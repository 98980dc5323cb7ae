// A deadlock is reported once the last timer that could end it has fired. A
// ticker that nobody listens to does not count.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"sync"
	"time"
)

// CHECK: slept
// CHECK-NEXT: fatal error: all goroutines are asleep - deadlock!
// CHECK: goroutine 1 [sync.WaitGroup.Wait]:
// CHECK: main.main()
func main() {
	defer time.NewTicker(time.Millisecond).Stop()
	var wg sync.WaitGroup
	wg.Go(func() {
		time.Sleep(5 * time.Millisecond)
		println("slept")
		<-make(chan int)
	})
	wg.Wait()
}
