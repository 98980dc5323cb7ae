// The cases of a switch are distinct, and possible.
// RUN: expect-errors check %s

package p

func _[P any](n int, x any, e error, p P) {
	switch n {
	case 1, 2:
	case 1 + 1: // ERROR "duplicate case 1 \+ 1 .* in expression switch\n.*LINE-1.*: previous case"
	case "": // ERROR "cannot convert .. .* to type int"
	case int8(3): // ERROR "invalid case int8\(3\) in switch on n \(mismatched types"
	default:
	default: // ERROR "multiple defaults"
	}
	switch x {
	case 1, 1.0, int8(1):
	}
	switch struct{ f func() }(struct{ f func() }{}) { // ERROR "cannot switch on"
	}

	switch v := e.(type) { // ERROR "v declared and not used"
	case nil:
	case nil: // ERROR "duplicate case nil in type switch"
	case int: // ERROR "impossible type switch case: int"
	}
	switch v := x.(type) {
	case int:
		_ = v + 1
	case uint, bool:
		_ = v.(uint)
	}
	switch _ := n.(type) { // ERROR "no new variable on left" "n .* is not an interface"
	}
	switch p.(type) { // ERROR "cannot use type switch on type parameter value p"
	}

	select {
	case n = 1: // ERROR "select case must be send or receive"
	}
}
