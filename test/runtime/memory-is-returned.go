// Memory that a program no longer uses goes back to the system, and comes back
// zeroed.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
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

var blocks [200][]byte

func main() {
	for i := range blocks {
		blocks[i] = bytes.Repeat([]byte{1}, 1<<20)
	}
	before := status("VmRSS")
	clear(blocks[:])
	runtime.GC()
	// CHECK: returned: true
	fmt.Println("returned:", status("VmRSS") < before/4)
	// CHECK: ones: 0
	fmt.Println("ones:", bytes.Count(make([]byte, 150<<20), []byte{1}))
}
