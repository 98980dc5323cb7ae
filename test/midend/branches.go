// RUN: glassgo ir %s | FileCheck %s
package p

// CHECK-LABEL: define {{.*}}@p.Best(
// CHECK-NOT: select
// CHECK: ret
func Best(scores []int, row int) (best, at, of int) {
	for i, score := range scores {
		if score^i > best {
			best, at, of = score, i, row+at
		}
	}
	return
}

// CHECK-LABEL: define {{.*}}@p.Decay(
// CHECK-NOT: select
// CHECK: ret
func Decay(x float64, n int) float64 {
	for range n {
		if x -= 1.5; x <= 0 {
			x = 7
		}
	}
	return x
}

// The way that skips the sums does not add zeros to them.
//
// CHECK-LABEL: define {{.*}}@p.Divide(
// CHECK: icmp ugt
// CHECK: add i64 %q
// CHECK: br i1
// CHECK-NOT: {{select|= add}}
// CHECK: ret
func Divide(x, y, bit uint) (q, steps uint) {
	for ; bit != 0; bit >>= 1 {
		if y <= x {
			x, q, steps = x-y, q+bit, steps^x
		}
		x <<= 1
	}
	return
}

// Refused: one integer is quick to select.
//
// CHECK-LABEL: define {{.*}}@p.Wrap(
// CHECK: select
func Wrap(x, n int) int {
	for range n {
		if x -= 3; x < -9 {
			x = 7
		}
	}
	return x
}
