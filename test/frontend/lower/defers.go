// A return makes the deferred calls itself where it knows what they are, and
// registers are saved only for those that may recover.
// RUN: glassgo ir %s | FileCheck %s

package p

//go:noinline
func first() { println() }

//go:noinline
func second(n int) { println(n) }

// CHECK-LABEL: define {{.*}}@p.Known(
// CHECK-NOT:   call {{.*}}@runtime.defer
// CHECK:       call {{.*}}@p.second(i64 7)
// CHECK:       call {{.*}}@p.first()
// CHECK-NOT:   call {{.*}}@runtime.defer
// CHECK:       {{^}}}
func Known() {
	defer first()
	defer second(7)
}

// CHECK-LABEL: define {{.*}}@p.Conditional(
// CHECK-NOT:   call {{.*}}@p.first
// CHECK:       br i1
// CHECK:       call {{.*}}@runtime.deferreturn(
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

func rescue() { recover() }

// CHECK-LABEL: define {{.*}}@p.Named(
// CHECK:       call {{.*}}@runtime.deferenter(
func Named() { defer rescue() }

// CHECK-LABEL: define {{.*}}@p.Literal(
// CHECK:       call {{.*}}@runtime.deferenter(
func Literal() {
	defer func() { defer recover() }()
}

// CHECK-LABEL: define {{.*}}@p.Unknown(
// CHECK:       call {{.*}}@runtime.deferenter(
func Unknown(f func()) { defer f() }

// CHECK-LABEL: define {{.*}}@p.Method(
// CHECK:       call {{.*}}@runtime.deferenter(
func Method(c struct{ error }) { defer c.Error() }
