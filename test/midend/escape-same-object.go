// Nothing leaks by a store that leaves a pointer in the object that had it, or by
// a copy of memory that holds no pointer.
// RUN: glassgo escape -O0 %s | FileCheck %s
// RUN: glassgo escape %s | FileCheck %s
package p

type Reader struct {
	rest  []byte
	inner *Reader
}

// CHECK: :[[@LINE+1]]:11: r does not escape
func Skip(r *Reader, n int) { r.rest = r.rest[n:] }

// CHECK: :[[@LINE+1]]:16: r does not escape
func SkipInner(r *Reader, n int) { r.inner.rest = r.inner.rest[n:] }

// CHECK: :[[@LINE+1]]:10: r does not escape
func Add(r *Reader, c byte) { r.rest = append(r.rest, c) }

// CHECK: :[[@LINE+1]]:11: s does not escape
func Swap(s []*int, i, j int) { s[i] = s[j] }

// CHECK: :[[@LINE+1]]:18: from does not escape
func Numbers(to, from []int) { copy(to, from) }

// CHECK: :[[@LINE+1]]:19: leaking param content: from
func Pointers(to, from []*int) { copy(to, from) }

// CHECK: :[[@LINE+1]]:14: leaking param content: r
func Outward(r *Reader) { r.rest = r.inner.rest }

// CHECK: :[[@LINE+1]]:17: leaking param content: r
func Redirected(r, other *Reader) {
	rest := r.rest
	r = other
	r.rest = rest
}
