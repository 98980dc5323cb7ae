// RUN: glassgo ir %s | FileCheck %s
package p

// The sum goes from turn to turn in a register, and is still stored in each.
//
// CHECK-LABEL: define {{.*}}@p.Product(
// CHECK: [[SUM:%.+]] = phi double
// CHECK: [[NEXT:%.+]] = fadd double [[SUM]],
// CHECK-NEXT: store double [[NEXT]]
func Product(a, b, c [][]float64, i, j, n int) {
	for k := range n {
		c[i][j] += a[i][k] * b[k][j]
	}
}

// A loop that is unrolled whole can still be vectorised.
//
// CHECK-LABEL: define {{.*}}@p.Add(
// CHECK: add <8 x i32>
func Add(a, b *[8]int32) (sum int32) {
	for i := range a {
		sum ^= a[i] + b[i]
	}
	return sum
}

// An error is taken to be rare.
//
// CHECK-LABEL: define {{.*}}@p.Try(
// CHECK: br i1 {{.*}} !prof
func Try(err error, report func()) {
	if err != nil {
		report()
	}
}

// Refused: unrolling would only repeat the call.
//
// CHECK-LABEL: define {{.*}}@p.Thrice(
// CHECK: call swiftcc void %
// CHECK-NOT: call swiftcc void %
func Thrice(f func()) {
	for range 3 {
		f()
	}
}

// A loop goes if its result feeds only itself, though around an outer loop.
//
// CHECK-LABEL: define {{.*}}@p.Idle(
// CHECK-NOT: 100
// CHECK: ret void
func Idle(more func() bool) {
	for x := 1; more(); {
		for range 100 {
			x = x * 3 / 2
		}
	}
}
