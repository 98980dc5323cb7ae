// Each case of an interpreter jumps to the next, with the same result.
// RUN: glassgo asm -f main.run %s | FileCheck %s
// RUN: not glassgo run %s 2>&1 | FileCheck %s --check-prefix=RESULT
package main

// CHECK-COUNT-8: jmpq *
//
//go:noinline
func run(code []byte, x int) int {
	for pc, count := 0, 5; ; {
		op := code[pc]
		pc++
		switch op {
		case 0:
			return x
		case 1:
			x++
		case 2:
			x *= 3
		case 3:
			x ^= 0x55
		case 4:
			x >>= 1
		case 5:
			x -= count
		case 6:
			count--
		case 7:
			if count > 0 {
				pc = 0
			}
		case 8:
			x = -x
		}
	}
}

func main() {
	// RESULT: 2552
	println(run([]byte{1, 2, 99, 3, 5, 6, 7, 4, 8, 8, 0}, 1))
	// RESULT: index out of range [2] with length 2
	run([]byte{1, 99}, 1)
}
