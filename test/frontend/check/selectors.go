// A selector names exactly one field or method, at the shallowest depth.
// RUN: expect-errors check %s

package p

import "strings"

type (
	A  struct{ x, only int }
	B  struct{ x int }
	AB struct {
		A
		B
	}
	Top struct {
		AB
		x string
	}
	Ptr *A
)

func (A) Value()    {}
func (*A) Pointer() {}

func _(ab AB, top Top, p Ptr, e *error, b strings.Builder) {
	_ = ab.x // ERROR "ambiguous selector ab.x"
	var _ string = top.x
	_ = top.only + p.only
	p.Value()     // ERROR "p.Value undefined \(type Ptr has no field or method Value\)"
	top.value()   // ERROR "no field or method value, but does have method Value"
	A{}.Pointer() // ERROR "cannot call pointer method Pointer on A"
	_ = A.Pointer // ERROR "invalid method expression A.Pointer \(needs pointer receiver"
	_ = A.x       // ERROR "A.x undefined \(type A has no method x\)"
	_ = e.Error   // ERROR "type \*error is pointer to interface, not interface"
	_ = b.buf     // ERROR "cannot refer to unexported field buf"
	_ = len.x     // ERROR "invalid use of len \(built-in\) in selector expression"
}
