// Functions have gc's symbols, with the type arguments of an instance in full.
// RUN: glassgo ir --stage=frontend --raw %s | FileCheck %s

package p

type T struct{ a, b int }

type List[E any] struct{}

// CHECK-DAG: define {{.*}}@p.T.Value(
// CHECK-DAG: define linkonce_odr {{.*}}@"p.(*T).Value"(
func (T) Value() {}

// CHECK-DAG: define {{.*}}@"p.(*T).Pointer"(
func (*T) Pointer(int) {}

// CHECK-DAG: define linkonce_odr {{.*}}@"p.(*List[p.T]).Push"(
func (*List[E]) Push(E) {}

// CHECK-DAG: define linkonce_odr {{.*}}@"p.Pair[uint8,[]string]"(
func Pair[A, B any]() {}

// CHECK-DAG: define {{.*}}@p.init.0(
func init() {}

// CHECK-DAG: define {{.*}}@p.F.func1(
// CHECK-DAG: define {{.*}}@p.F.func1.1(
// CHECK-DAG: define {{.*}}@p.F.deferwrap1(
// CHECK-DAG: define {{.*}}@p.F.gowrap1(
// CHECK-DAG: define {{.*}}@p.F-range1(
// CHECK-DAG: define linkonce_odr {{.*}}@p.T.Value-fm(
func F(t T, l *List[T], seq func(func() bool)) func() {
	func() { func() {}() }()
	defer t.Pointer(1)
	go l.Push(t)
	for range seq {
		Pair[byte, []string]()
	}
	return t.Value
}
