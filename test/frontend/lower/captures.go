// A closure copies a variable that never changes, and shares one that does.
// RUN: glassgo ir --stage=frontend --raw %s | FileCheck %s

package p

// CHECK-LABEL: define {{.*}}@p.Copied(
// CHECK-NOT: %n = call
// CHECK: store i64 %n, ptr
func Copied(n int) func() int { return func() int { return n } }

// CHECK-LABEL: define {{.*}}@p.Shared(
// CHECK: %n = call {{.*}}@runtime.newobject(ptr @"type:int")
func Shared() func() {
	n := 0
	return func() { n++ }
}

// The step changes the next iteration's variable, not the captured one.
//
// CHECK-LABEL: define {{.*}}@p.Stepped(
// CHECK-NOT: @"type:int"
// CHECK: ret void
func Stepped(use func(func() int)) {
	for i := 0; i < 3; i++ {
		use(func() int { return i })
	}
}
