// print takes no struct or array, wherever there is code to compile.
// RUN: expect-errors check %s
package p

type Point struct{ X, Y int }

func pair() (int, Point) { return 0, Point{} }

func F(a [2]int, empty [10][0]byte, p Point) {
	println(a)       // ERROR "illegal types for operand: print\n\t\[2\]int"
	print(1, empty)  // ERROR "illegal types for operand: print"
	defer println(p) // ERROR "illegal types for operand: print\n\tPoint"
	println(pair())  // ERROR "illegal types for operand: print"
	println(&p, a[:])
	if false {
		println(p)
	} else if true {
		println(p) // ERROR "illegal types for operand: print"
	} else {
		func() { println(p) }()
	}
}

var G = func(p Point) { println(p) } // ERROR "illegal types for operand: print"

func neverInstantiated[T any](p Point) { println(p) }

func _(p Point) { println(p) }
