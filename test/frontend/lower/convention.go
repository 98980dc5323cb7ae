// A value is passed a word at a time if all of it fits, and else in the frame.
// RUN: glassgo ir --stage=frontend %s | FileCheck %s

package p

type point struct {
	x  int32
	y  float64
	ok bool
}

// CHECK: define {{.*}}swiftcc i8 @p.Flat(i32 %p.x, double %p.y, i8 %p.ok, ptr %s.str, i64 {{.*}}%s.len)
func Flat(p point, _ struct{}, s string) bool { return p.ok }

// CHECK: define {{.*}} void @p.Array(ptr {{.*}}dereferenceable(32) "go.frame"="16" %frame, i64 %n)
func Array(a [2]int, n int) [2]int { return a }

// There are four result registers, so the error goes in the frame.
//
// CHECK: define {{.*}} { ptr, i64, i64 } @p.FiveWords(ptr {{.*}}dereferenceable(16) "go.frame"="0" %frame)
func FiveWords() ([]byte, error) { return nil, nil }

// CHECK-LABEL: define {{.*}}@p.Call(
// CHECK: %code = load ptr, ptr %f
// CHECK: call swiftcc void %code(i64 1, ptr swiftself %f)
func Call(f func(int)) { f(1) }
