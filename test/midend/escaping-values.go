// A value that outlives its frame or its loop iteration keeps its contents,
// however indirect the way out.
// RUN: glassgo run %s | FileCheck %s --match-full-lines
// RUN: glassgo run -O0 %s | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"iter"
	"unsafe"
)

// scribble overwrites the stack where the function under test had its frame.
//
//go:noinline
func scribble(i int) int {
	var junk [512]int
	for j := range junk {
		junk[j] = -1
	}
	return junk[i]
}

type (
	box  struct{ p *int }
	wide struct {
		pad [4]int
		p   *int
	}
	link struct {
		next *link
		n    int
	}
)

func (b box) get() *int { return b.p }

//go:noinline
func wrap(p *int) wide { return wide{p: p} }

//go:noinline
func second(a, b *int) (*int, *int) { return nil, b }

func even(n int, p, q *int) *int {
	if n == 0 {
		return p
	}
	return odd(n-1, q, p)
}

func odd(n int, p, q *int) *int { return even(n, p, q) }

func each(n int) iter.Seq[*int] {
	return func(yield func(*int) bool) {
		for i := range n {
			if x := i + 7; !yield(&x) {
				return
			}
		}
	}
}

var ways = []func() *int{
	func() *int { x := 7; return wrap(&x).p },
	func() *int { x, y := 0, 7; _, p := second(&x, &y); return p },
	func() *int { x, y := 0, 7; return even(3, &x, &y) },
	func() *int { x := 7; return box{&x}.get() },
	func() *int { x := 7; f := box{&x}.get; return f() },
	func() *int { x := 7; var a any = box{&x}; return a.(box).p },
	func() *int { x := 7; a := [3]box{1: {&x}}; b := a; return b[1].p },
	func() *int { x := 7; s := make([]*int, 2); copy(s, []*int{&x}); return s[0] },
	func() *int { x := 7; return append([]*int{&x}, nil)[0] },
	func() *int { x := 7; return map[int]*int{0: &x}[0] },
	func() *int { x := [2]int{0, 7}; return (*int)(unsafe.Add(unsafe.Pointer(&x), 8)) },
	func() (p *int) { x := 7; defer func() { p = &x }(); return nil },
	func() (p *int) { defer func() { p = recover().(*int) }(); x := 7; panic(&x) },
	func() *int {
		x := 7
		var b box
		pb := &b
		func() { pb.p = &x }()
		return b.p
	},
	func() *int {
		var first *int
		for p := range each(3) {
			if first == nil {
				first = p
			}
		}
		return first
	},
}

func list(n int) (sum int) {
	var head *link
	for i := range n {
		head = &link{head, i}
	}
	for ; head != nil && sum < 100; head = head.next {
		sum += head.n
	}
	return sum
}

func previous(n int) (sum int) {
	b := &box{new(int)}
	for i := range n {
		x := i
		sum += *b.p
		b.p = &x
	}
	return sum
}

func deferred(n int) (digits int) {
	for i := range n {
		defer func() { digits = digits*10 + i }()
	}
	return 0
}

func backwardGoto(n int) (sum int) {
	last := new(int)
again:
	x := n
	sum += *last
	last = &x
	if n--; n > 0 {
		goto again
	}
	return sum
}

func cleared(n int) (sum int) {
	for i := range n {
		s := make([]int, 4)
		s[i%2]++
		sum += s[0] + s[1]
	}
	return sum
}

func main() {
	for i, way := range ways {
		p := way()
		if scribble(i); *p != 7 {
			fmt.Println("way", i, "gave", *p)
		}
	}
	// CHECK-NOT: {{.*}}way{{.*}}
	// CHECK: 10 6 43210 14 5
	fmt.Println(list(5), previous(5), deferred(5), backwardGoto(5), cleared(5))
}
