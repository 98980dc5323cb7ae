// Memory that a program no longer uses goes back to the system, and comes back
// zeroed. So do the stacks of goroutines that have ended.
// RUN: glassgo build -o %t %s %S/status.go
// RUN: %t heap | FileCheck --check-prefixes=CHECK,ZEROED %s
// RUN: %t many | FileCheck %s
// RUN: %t deep | FileCheck %s
// RUN: env GLASSGO_GCSTRESS=100000 %t idle | FileCheck %s
package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"
)

var blocks [200][]byte

func fillHeap() (resident int) {
	for i := range blocks {
		blocks[i] = bytes.Repeat([]byte{1}, 1<<20)
	}
	defer clear(blocks[:])
	return status("VmRSS")
}

func descend(depth int, atBottom func()) {
	if depth == 0 {
		atBottom()
		return
	}
	var frame [1000]byte
	defer runtime.KeepAlive(&frame)
	descend(depth-1, atBottom)
}

func fillStacks(goroutines, depth int) (resident int) {
	var arrived, ended sync.WaitGroup
	release := make(chan bool)
	arrived.Add(goroutines)
	for range goroutines {
		ended.Go(func() { descend(depth, func() { arrived.Done(); <-release }) })
	}
	arrived.Wait()
	defer ended.Wait()
	defer close(release)
	return status("VmRSS")
}

func main() {
	var before int
	switch os.Args[1] {
	case "heap", "idle":
		before = fillHeap()
	case "many":
		before = fillStacks(80_000, 0)
	case "deep":
		before = fillStacks(60, 900)
	}
	isReturned := func() bool { return status("VmRSS") < before/4 }
	if os.Args[1] == "idle" {
		// Under stress, the collector waits for much less than two minutes.
		for wait := 0; wait < 500 && !isReturned(); wait++ {
			time.Sleep(20 * time.Millisecond)
		}
	} else {
		runtime.GC()
	}
	// CHECK: returned: true
	fmt.Println("returned:", isReturned(), before, status("VmRSS"))
	// ZEROED: ones: 0
	fmt.Println("ones:", bytes.Count(make([]byte, 150<<20), []byte{1}))
}
