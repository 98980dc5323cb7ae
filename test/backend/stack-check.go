// A large copy is a call of the C library's memmove, and lld leaves the stack check
// alone in the function that makes it.
//
// RUN: glassgo build -o %t %s
// RUN: llvm-objdump --no-show-raw-insn --disassemble-symbols=main.move %t | FileCheck %s
// CHECK:      <main.move>:
// CHECK-NEXT: cmpq %fs:0x70, %rsp
// CHECK:      callq

package main

//go:noinline
func move(to, from *[4000]byte) int { return copy(to[:], from[:]) + 1 }

var a, b [4000]byte

func main() { println(move(&a, &b)) }
