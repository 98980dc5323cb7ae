// A closure calls itself directly if its variable can hold nothing else.
// RUN: glassgo ir --stage=frontend --raw %s | FileCheck %s
// RUN: glassgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
// RUN: glassgo run -O0 %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

import "runtime"

// CHECK-LABEL: define {{.*}}@main.direct.func1(
// CHECK: call {{.*}}@main.direct.func1({{.*}} %closure)
func direct(step int) int {
	var sum func(int) int
	sum = func(n int) int {
		if n == 0 {
			return 0
		}
		return step + sum(n-1)
	}
	return sum(5)
}

func reassigned() int {
	var f func(int) int
	f = func(n int) int { return 1 + f(n) }
	first := f
	f = func(int) int { return 10 }
	return first(0)
}

func addressed() int {
	var f func(int) int
	p := &f
	f = func(n int) int {
		*p = func(int) int { return 20 }
		return 1 + f(n)
	}
	return f(0)
}

// In the next two, the first closure calls the second.
func inLoop() int {
	var f func(bool) int
	var all []func(bool) int
	for i := range 2 {
		f = func(last bool) int {
			if last {
				return i
			}
			return 30 + f(true)
		}
		all = append(all, f)
	}
	return all[0](false)
}

func afterLabel() int {
	var f func(bool) int
	var all []func(bool) int
again:
	i := len(all)
	f = func(last bool) int {
		if last {
			return i
		}
		return 40 + f(true)
	}
	if all = append(all, f); i == 0 {
		goto again
	}
	return all[0](false)
}

// Each level has one frame, however its calls are inlined or tested in advance.
func frames(levels int) (count int) {
	var descend func(int)
	descend = func(n int) {
		if n < 0 {
			return
		}
		for range 2 {
			count = max(count, runtime.Callers(0, make([]uintptr, 99)))
			descend(n - 1)
		}
	}
	descend(levels)
	return count
}

func main() {
	println(direct(3), reassigned(), addressed(), inLoop(), afterLabel()) // OUT: 15 11 21 31 41
	println(frames(7) - frames(2))                                        // OUT-NEXT: 5
}
