// A range gives each NaN key once though the map grows, and none after a clear.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import "math"

func main() {
	m := map[float64]int{}
	for i := range 107 { // The map has just begun to grow.
		m[math.NaN()] = i + 1
	}
	sum, next := 0, 0.0
	for _, v := range m {
		sum += v
		for i := 0; i < 20 && next < 5000; i, next = i+1, next+1 {
			m[next] = 0
		}
	}
	println(sum == 107*108/2) // CHECK: true

	seen := 0
	for range m {
		seen++
		clear(m)
	}
	println(seen, len(m)) // CHECK-NEXT: 1 0
}
