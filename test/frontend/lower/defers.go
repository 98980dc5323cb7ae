// A return makes the deferred calls itself where it knows what they are.
// RUN: glassgo ir %s | FileCheck %s

package p

//go:noinline
func first() { println() }

//go:noinline
func second(n int) { println(n) }

// CHECK-LABEL: define {{.*}}@p.Known(
// CHECK:       call {{.*}}@p.second(i64 7)
// CHECK:       call {{.*}}@p.first()
// CHECK:       call {{.*}}@runtime.deferreturn(
func Known() {
	defer first()
	defer second(7)
}

// CHECK-LABEL: define {{.*}}@p.Conditional(
// CHECK-NOT:   call {{.*}}@p.first
// CHECK:       {{^}}}
func Conditional(c bool) {
	if c {
		defer first()
	}
}

// CHECK-LABEL: define {{.*}}@p.Repeated(
// CHECK-NOT:   call {{.*}}@p.first
// CHECK:       {{^}}}
func Repeated(n int) {
again:
	n--
	defer first()
	if n > 0 {
		goto again
	}
}
