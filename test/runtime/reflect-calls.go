// reflect's three kinds of call agree with compiled code on where values go.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"reflect"
)

type mixed struct {
	b bool
	f float32
	s string
}

type receiver int

// Wide fills the integer slots exactly, so a receiver pushes d to the frame.
func (r receiver) Wide(a, b, c, d []int) (string, string, string, float64) {
	return fmt.Sprint(r), fmt.Sprint(a, b), fmt.Sprint(c, d), 0.5
}

func (r receiver) Framed(a [3]int8, m mixed, _ struct{}, z complex128, e any) ([2]string, mixed, complex128, complex64) {
	return [2]string{fmt.Sprint(r, a), fmt.Sprint(e)}, m, z, complex64(z)
}

func (r receiver) Floats(a, b, c, d, e, f, g, h, i float64) float64 {
	return a + b + c + d + e + f + g + h + i*float64(r)
}

// each calls use with a method as compiled, as reflect binds it, and as reflect
// wraps each of those in a function of its own making.
func each[F any](compiled F, name string, use func(F)) {
	method := reflect.ValueOf(receiver(7)).MethodByName(name)
	use(compiled)
	use(method.Interface().(F))
	for _, target := range []reflect.Value{reflect.ValueOf(compiled), method} {
		use(reflect.MakeFunc(target.Type(), target.Call).Interface().(F))
	}
}

func main() {
	r := receiver(7)
	// CHECK-COUNT-4: 7 [1] [2] [3] [4 5] 0.5
	each(r.Wide, "Wide", func(f func(a, b, c, d []int) (string, string, string, float64)) {
		fmt.Println(f([]int{1}, []int{2}, []int{3}, []int{4, 5}))
	})
	// CHECK-COUNT-4: [7 [1 -2 3] boxed] {true 1.5 s} (2+3i) (2+3i)
	each(r.Framed, "Framed", func(f func([3]int8, mixed, struct{}, complex128, any) ([2]string, mixed, complex128, complex64)) {
		fmt.Println(f([3]int8{1, -2, 3}, mixed{true, 1.5, "s"}, struct{}{}, 2+3i, "boxed"))
	})
	// CHECK-COUNT-4: 99
	each(r.Floats, "Floats", func(f func(a, b, c, d, e, f, g, h, i float64) float64) {
		fmt.Println(f(1, 2, 3, 4, 5, 6, 7, 8, 9))
	})
}
