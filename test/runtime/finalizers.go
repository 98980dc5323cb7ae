// Finalizers of every shape, cleanups and weak pointers notice when an object
// goes, and not before. Stacks are scanned conservatively, so a few may stay.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"weak"
)

type object struct{ value *int }

func (o *object) get() int { return *o.value }

var kept *object

func main() {
	const n = 100
	events := make(chan int, 4*n)
	var pointers []weak.Pointer[object]
	for i := range n {
		o := &object{new(7)}
		switch i % 3 {
		case 0:
			runtime.SetFinalizer(o, func(o *object) { events <- o.get() })
		case 1:
			runtime.SetFinalizer(o, func(o any) error { events <- o.(*object).get(); return nil })
		case 2:
			runtime.SetFinalizer(o, func(o interface{ get() int }) (big [9]int) {
				events <- o.get()
				return
			})
		}
		runtime.AddCleanup(o, func(v int) { events <- v }, 8)
		runtime.AddCleanup(o, func(v int) { events <- v }, -1).Stop()
		pointers = append(pointers, weak.Make(o))
		kept = o
	}

	for _, want := range []int{7, 8} {
		runtime.GC()
		for seen := 0; seen < n-5; {
			if got := <-events; got == want {
				seen++
			} else if got != 7 {
				println("unexpected:", got)
			}
		}
	}
	cleared := 0
	for _, p := range pointers {
		if p.Value() == nil {
			cleared++
		}
	}
	// CHECK-NOT: unexpected
	// CHECK: cleared: true kept: true same: true
	println("cleared:", cleared >= n-5, "kept:", pointers[n-1].Value() == kept,
		"same:", weak.Make(kept) == pointers[n-1])
}
