// A type literal must describe values that can exist.
// RUN: expect-errors check %s

package p

var n int

type (
	_        [missing]int  // ERROR "undefined array length missing or missing type constraint"
	_        [n]int        // ERROR "invalid array length n$"
	_        [n + 1]int    // ERROR "array length n \+ 1 .* must be constant"
	_        [-1]int       // ERROR "invalid array length -1"
	_        [1.5]int      // ERROR "array length 1.5 .* must be integer"
	_        [...]int      // ERROR "invalid use of \[...\] array"
	_        map[[]int]int // ERROR "invalid map key type \[\]int"
	_[K any] map[K]int     // ERROR "invalid map key type K \(missing comparable constraint\)"
	_        []comparable  // ERROR "cannot use type comparable outside a type constraint"

	Ptr *int
	_   struct {
		a, _, _ int
		a       string // ERROR "a redeclared"
		Ptr            // ERROR "embedded field type cannot be a pointer$"
		*error         // ERROR "cannot be a pointer to an interface"
	}

	_ interface {
		error
		Error() string
	}
	_ interface {
		Error() int
		error // ERROR "duplicate method Error"
		_()   // ERROR "methods must have a unique non-blank name"
	}
)
