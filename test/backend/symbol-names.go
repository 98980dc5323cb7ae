// A symbol may hold any character. lld would cut these two short at the `@`.
//
// RUN: glassgo run -O0 %s 2>&1 | FileCheck %s
// RUN: glassgo asm -O0 %s | llvm-mc -filetype=obj -o %t.o
// CHECK: false true

package main

type a = struct {
	名 int `to:"me@a"`
}

type b = struct {
	名 int `to:"me@b"`
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func main() { println(is[a](b{}), is[b](b{})) }
