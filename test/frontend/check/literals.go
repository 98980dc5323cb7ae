// The elements of a composite literal must suit its type.
// RUN: expect-errors check %s

package p

import "sync"

type P struct{ x, y int }

var n int

var (
	_        = map[P][]*P{{1, 2}: {{x: 1}}}
	_ [6]int = [...]int{4: 0, 1}

	_ = P{x: 1, 2}                 // ERROR "mixture of field:value and value elements"
	_ = P{x: 1, x: 2}              // ERROR "duplicate field name x"
	_ = P{1: 2}                    // ERROR "invalid field name 1"
	_ = P{X: 1}                    // ERROR "unknown field X in struct literal of type P, but does have x"
	_ = P{1}                       // ERROR "too few values in struct literal of type P"
	_ = P{1, 2, 3}                 // ERROR "too many values in struct literal of type P"
	_ = sync.Once{m: sync.Mutex{}} // ERROR "cannot refer to unexported field m in struct literal"
	_ = sync.Mutex{1, 2}           // ERROR "implicit assignment to unexported field"
	_ = struct{ p P }{{1, 2}}      // ERROR "missing type in composite literal"
	_ = int{}                      // ERROR "invalid composite literal type int"
	_ = []int{{}}                  // ERROR "invalid composite literal element type int"

	_ = map[int]int{1}                // ERROR "missing key in map literal"
	_ = map[float64]int{1: 0, 1.0: 0} // ERROR "duplicate key 1 in map literal"
	_ = map[any]int{1: 0, 1.0: 0}
	_ = []int{n: 0}    // ERROR "index n must be integer constant"
	_ = [1]int{1, 2}   // ERROR "index 1 is out of bounds \(>= 1\)"
	_ = []int{1, 0: 2} // ERROR "duplicate index 0"
)
