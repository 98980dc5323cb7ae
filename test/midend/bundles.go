// Scalars are bundled into vectors only where no recent store can stall them.
// RUN: glassgo ir %s | FileCheck %s
package p

// CHECK-LABEL: define {{.*}}@p.Rational(
// CHECK: fmul <2 x double>
func Rational(x float64) float64 {
	return (((x*3+5)*x+7)*x + 9) / (((x*4+6)*x+8)*x + 1)
}

type Ring struct{ front, back int }

// Refused: another function may just have written one of the fields.
//
// CHECK-LABEL: define {{.*}}@p.Turn(
// CHECK-NOT: <2 x i64>
// CHECK: ret
func Turn(r *Ring, n int) {
	for range n {
		r.front, r.back = r.front>>1^3, r.back>>1^5
	}
}

// A copy of unknown size goes to the runtime.
//
// CHECK-LABEL: define {{.*}}@p.Copy(
// CHECK: call {{.*}}@runtime.memmove(
func Copy(to, from []byte) { copy(to, from) }

// CHECK-LABEL: define {{.*}}@p.Rotate(
// CHECK: store <2 x double>
func Rotate(points []complex128, by complex128, step int) {
	for i := range 1000 {
		points[i*step] *= by
	}
}
