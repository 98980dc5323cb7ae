// A parked goroutine takes at most 1.25 times the 2.7 KB that it takes under gc.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// status returns a number from /proc/self/status.
func status(field string) (n int) {
	text, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(text), field+":")
	if _, err := fmt.Sscan(rest, &n); err != nil {
		panic(err)
	}
	return n
}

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
