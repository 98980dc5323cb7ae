// A field's tag is a string, and no other literal.
// RUN: expect-errors check %s
package p

type T struct {
	a     int "a"
	b     int `b`
	c     int 0 // ERROR "struct field tag must be a string"
	error 'e'   // ERROR "struct field tag must be a string"
}
