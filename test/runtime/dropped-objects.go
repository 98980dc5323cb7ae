// An object that the caller of runtime.GC has dropped is collected, though a
// register, a spill slot or a temporary once held it; one in use is not.
// RUN: glassgo run %s | FileCheck %s
// RUN: glassgo run -O0 %s | FileCheck %s
package main

import (
	"fmt"
	"runtime"
	"weak"
)

type object struct{ name string }

//go:noinline
func create(name string) (*object, weak.Pointer[object]) {
	o := &object{name}
	return o, weak.Make(o)
}

//go:noinline
func printed() {
	o, w := create("printed")
	fmt.Println(o)
	o = nil
	runtime.GC()
	fmt.Println("gone:", w.Value() == nil)
}

// There are more values here than callee-saved registers.
//
//go:noinline
func spilled() {
	a, wa := create("a")
	b, wb := create("b")
	c, wc := create("c")
	d, wd := create("d")
	defer func() { fmt.Println(recover(), d.name) }()
	runtime.GC()
	fmt.Println(a.name, b.name, c.name)
	a, c = nil, nil
	runtime.GC()
	fmt.Println("gone:", wa.Value() == nil, wb.Value() == nil, wc.Value() == nil, wd.Value() == nil)
	panic(b.name)
}

func main() {
	// CHECK: gone: true
	printed()
	// CHECK-NEXT: a b c
	// CHECK-NEXT: gone: true false true false
	// CHECK-NEXT: b d
	spilled()
}
