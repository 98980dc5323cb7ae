// Each value goes to one place that can hold it.
// RUN: expect-errors check %s

package p

func two() (int, int) { return 0, 0 }

type Flag bool

func _(m map[int]struct{ x int }, s string, a, b int, ok Flag) {
	_, ok = m[0]
	m[0].x = 1      // ERROR "cannot assign to struct field m\[0\].x in map"
	s[0] = 1        // ERROR "cannot assign to s\[0\] \(neither addressable"
	a, b = 1        // ERROR "assignment mismatch: 2 variables but 1 value$"
	a = two()       // ERROR "assignment mismatch: 1 variable but two returns 2 values"
	a, s = two()    // ERROR "cannot use two\(\) .* as string value in assignment"
	a, b := two()   // ERROR "no new variables on left side of :="
	s[0], c := 1, 2 // ERROR "non-name s\[0\] on left side of :="
	d, d := 1, 2    // ERROR "d repeated on left side of :="
	const k = 1
	k, e := 1, 2 // ERROR "cannot assign to k$"
	_, _, _ = c, d, e
}

func _() (int, error) {
	return           // ERROR "not enough return values\n\thave \(\)\n\twant \(int, error\)"
	return 1, nil, 2 // ERROR "too many return values\n\thave \(number, nil, number\)"
}

func _() (n int) {
	if n := 1; n > 0 {
		return // ERROR "result parameter n not in scope at return"
	}
	return
}
