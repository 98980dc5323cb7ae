// Only an instance of a generic function can have a type that print refuses.
// RUN: expect-errors ir --stage=frontend %s
package p

func number[T any](x T) { println(x) }
func record[T any](x T) { println(x) } // ERROR "illegal types for operand: print"

func F() {
	number(1)
	record(struct{ n int }{})
}
