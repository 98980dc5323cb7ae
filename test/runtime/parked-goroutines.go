// A parked goroutine takes at most 1.25 times the 2.7 KB that it takes under gc.
// RUN: glassgo run %s %S/status.go | FileCheck %s
package main

import (
	"fmt"
	"sync"
)

func main() {
	const n = 200_000
	var started, ended sync.WaitGroup
	release := make(chan struct{})
	started.Add(n)
	for range n {
		ended.Go(func() {
			started.Done()
			<-release
		})
	}
	started.Wait()
	close(release)
	ended.Wait()
	each := status("VmHWM") * 1024 / n
	// CHECK: fits: true
	fmt.Println("fits:", each < 3400, each)
}
