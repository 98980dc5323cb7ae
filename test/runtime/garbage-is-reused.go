// A program that allocates far more than it keeps stays small, and starts with
// little address space.
// RUN: glassgo build -o %t %s %S/status.go
// RUN: sh -c 'ulimit -v 2000000; %t' | FileCheck %s
package main

import "fmt"

var live [2000][]byte

func main() {
	for i, total := 0, 0; total < 4<<30; i++ {
		size := 16 << (i % 12) // About 10 MB are live.
		live[i%len(live)] = make([]byte, size)
		live[i%len(live)][size-1] = 1
		total += size
	}
	peak := status("VmHWM") / 1024
	// CHECK: small: true
	fmt.Println("small:", peak < 100, peak)
}
