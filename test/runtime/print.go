// println writes each basic kind as gc does.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

func main() {
	// CHECK: -9223372036854775808 18446744073709551615 true text
	println(-1<<63, ^uint64(0), true, "text")
	// CHECK-NEXT: 0.1 0.1 1e+21 (1-2i)
	println(float32(0.1), 0.1, 1e21, 1-2i)
	// CHECK-NEXT: [0/0]0x0 (0x0,0x0) 0x0
	println([]int(nil), any(nil), (*int)(nil))
}
