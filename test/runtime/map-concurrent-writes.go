// Writing a map from two goroutines at once is fatal.
// RUN: not glassgo run %s 2>&1 | FileCheck %s
package main

// CHECK: fatal error: concurrent map writes
func main() {
	counts := map[string]int{}
	count := func() {
		for {
			counts["key"]++
		}
	}
	go count()
	count()
}
