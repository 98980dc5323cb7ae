// A conversion takes one value, of a type that can become the other.
// RUN: expect-errors check %s

package p

type Tagged struct {
	X int `json:"x"`
}

var (
	_ = struct{ X int }(Tagged{})
	_ = [2]int([]int{})
	_ = int8(300)         // ERROR "constant 300 overflows int8"
	_ = int("1")          // ERROR "cannot convert .1. \(untyped string constant\) to type int"
	_ = []int("1")        // ERROR "cannot convert"
	_ = int()             // ERROR "missing argument in conversion to int"
	_ = int(1, 2)         // ERROR "too many arguments in conversion to int"
	_ = []int([]int{}...) // ERROR "invalid use of ... in conversion to \[\]int"
	_ = comparable(1)     // ERROR "cannot use interface comparable in conversion"
)

func _[A any, N int8 | int, T string | bool](n N, t T, i int) {
	_ = float64(n)
	_ = A(0)      // ERROR "A does not contain specific types"
	_ = N(200)    // ERROR "constant 200 overflows int8 \(in N\)"
	_ = T(1)      // ERROR "cannot convert 1 .* to type bool \(in T\)"
	_ = T(i)      // ERROR "cannot convert int to type bool \(in T\)"
	_ = string(t) // ERROR "cannot convert bool \(in T\) to type string$"
	_ = N(t)      // ERROR "cannot convert string \(in T\) to type int8 \(in N\)"
}
