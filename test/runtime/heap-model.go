// Goroutines build and drop objects of many shapes at random. Whatever they can
// still reach, even by an interior pointer, keeps its contents, and whatever is
// new is zero.
// RUN: glassgo build -o %t %s
// RUN: env GOMAXPROCS=4 %t 2>&1 | FileCheck %s
// RUN: env GOMAXPROCS=3 GLASSGO_GCSTRESS=256 %t 2>&1 | FileCheck %s
package main

import "math/rand/v2"

// A checker reports whether the objects it holds are intact.
type checker func() bool

func boxed(v int) *int { return &v }

type wide struct {
	before [70]int
	p      *int
	after  [60]int
	q      *int
}

type huge struct {
	pad [20000]int
	p   *int
}

// hold makes n values of type T, and keeps them by their last element only.
func hold[T comparable](n, v int, field func(*T) **int) checker {
	values := make([]T, n)
	var zero T
	for i := range values {
		if values[i] != zero {
			panic("not zeroed")
		}
		*field(&values[i]) = boxed(v + i)
	}
	last := field(&values[n-1])
	return func() bool { return **last == v+n-1 }
}

func build(r *rand.Rand, old checker) checker {
	v, n := r.Int(), 1+r.IntN(1<<r.IntN(9))
	switch r.IntN(40) {
	case 0:
		return hold(1+n%3, v, func(h *huge) **int { return &h.p })
	case 1, 2:
		return hold(n, v, func(w *wide) **int { return &w.q })
	case 3, 4, 5, 6, 7, 8:
		return hold(n*n%5000+1, v, func(p **int) **int { return p })
	case 9, 10, 11, 12, 13, 14, 15, 16:
		type triple struct {
			a int
			p *int
			b int
		}
		return hold(n, v, func(t *triple) **int { return &t.p })
	case 17, 18, 19, 20, 21, 22, 23, 24:
		p := boxed(v)
		return func() bool { return *p == v && old() }
	}
	text := make([]byte, n*n)
	if text[0]|text[len(text)-1] != 0 {
		panic("not zeroed")
	}
	text[0], text[len(text)-1] = byte(v), byte(v)
	return func() bool { return text[0] == byte(v) && text[len(text)-1] == byte(v) }
}

func main() {
	broken := make(chan int)
	for seed := range uint64(4) {
		go func() {
			r := rand.New(rand.NewPCG(seed, 1))
			var held [64]checker
			for i := range held {
				held[i] = func() bool { return true }
			}
			count := 0
			for range 5000 {
				i := r.IntN(len(held))
				if !held[i]() {
					count++
				}
				held[i] = build(r, held[r.IntN(len(held))])
			}
			broken <- count
		}()
	}
	// CHECK: broken: 0
	println("broken:", <-broken+<-broken+<-broken+<-broken)
}
