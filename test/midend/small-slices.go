// A slice of unknown size that does not escape is on the stack when it is small.
// RUN: glassgo run %s 2>&1 | FileCheck %s

package main

import "runtime"

var kept []int

//go:noinline
func local(n int) (sum int) {
	s := make([]int, n)
	for i := range s {
		s[i] += i + s[i/2]
		sum += s[i]
	}
	return sum
}

//go:noinline
func escaping(n int) int { kept = make([]int, n); return 0 }

// Each iteration reads the slice of the one before.
//
//go:noinline
func carried(n int) (sum int) {
	var last []int
	for i := range n + 1 {
		s := make([]int, n)
		s[i%n] = i + 1
		for _, x := range last {
			sum += x
		}
		last = s
	}
	return sum
}

func show(f func(int) int, n int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := f(n)
	runtime.ReadMemStats(&after)
	println(result, "allocations:", after.Mallocs-before.Mallocs)
}

func main() {
	show(local, 4)    // CHECK: 8 allocations: 0
	show(local, 4)    // CHECK-NEXT: 8 allocations: 0
	show(local, 5)    // CHECK-NEXT: 15 allocations: 1
	show(escaping, 1) // CHECK-NEXT: 0 allocations: 1
	show(carried, 2)  // CHECK-NEXT: 3 allocations: 3
}
