// Loops without calls are preempted, keep their registers, and take no thread
// of their own.
// RUN: env GOMAXPROCS=1 glassgo run %s %S/status.go | FileCheck %s
// RUN: env GOMAXPROCS=4 glassgo run %s %S/status.go | FileCheck %s
package main

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

func main() {
	const n = 60
	var started, wrong atomic.Int32
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			count, sum, kept := 0, 0.0, new(int)
			// None can leave until all have begun.
			for started.Add(1); started.Load() <= n; count++ {
				sum += 0.5
				*kept += 3
			}
			if sum != float64(count)/2 || *kept != 3*count {
				wrong.Add(1)
			}
		})
	}
	for started.Load() < n {
		runtime.Gosched()
	}
	runtime.GC()
	started.Add(1)
	wg.Wait()
	// CHECK: wrong: 0 few threads: true
	fmt.Println("wrong:", wrong.Load(), "few threads:", status("Threads") < 10)
}
