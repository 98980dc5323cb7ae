// print takes no struct or array, wherever there is code to compile.
// RUN: expect-errors ir --stage=frontend %s
package p

type Point struct{ X, Y int }

func pair() (int, Point) { return 0, Point{} }

func F(a [2]int, empty [10][0]byte, p Point) {
	println(a)       // ERROR "illegal types for operand: print\n\t\[2\]int"
	print(1, empty)  // ERROR "illegal types for operand: print"
	defer println(p) // ERROR "illegal types for operand: print\n\tp.Point"
	println(pair())  // ERROR "illegal types for operand: print"
	println(&p, a[:])
	if false {
		println(p)
	}
}

func _(p Point) { println(p) }
