// Where one value is wanted, nothing else will do.
// RUN: expect-errors check %s

package p

func none()             {}
func two() (int, error) { return 0, nil }

type T struct{}

func _(e error, n int) {
	_ = 1 + none() // ERROR "none\(\) \(no value\) used as value$"
	_ = *none()    // ERROR "used as value or type"
	_ = 1 + two()  // ERROR "multiple-value two\(\) .* in single-value context"
	_ = len        // ERROR "len \(built-in\) must be called"
	_ = int        // ERROR "int \(type\) is not an expression"
	_ = n.(int)    // ERROR "n \(variable of type int\) is not an interface"
	_ = e.(T)      // ERROR "impossible type assertion: e.\(T\)\n\tT does not implement error"
	_ = e.(type)   // ERROR "use of .\(type\) outside type switch"
}

func _[P any](p P, e error) {
	_ = e.(P)
	_ = p.(int) // ERROR "cannot use type assertion on type parameter value p"
}
