// A shifted untyped constant takes the type that the whole shift is used as.
// RUN: expect-errors check %s

package p

var s uint
var f float64

var (
	_ int64   = 1.0 << s
	_         = make([]int, 1.0<<s)
	_ float64 = 1 << s         // ERROR "shifted operand 1 \(type float64\) must be integer"
	_         = 1.0<<s != 0    // ERROR "shifted operand 1.0 \(type float64\) must be integer"
	_         = string(1 << s) // ERROR "shifted operand 1 \(type string\) must be integer"
	_ uint8   = 1<<s + 256     // ERROR "256 \(untyped int constant\) overflows uint8"
	_         = f << 1         // ERROR "shifted operand f .* must be integer"
	_         = 1 << f         // ERROR "shift count f .* must be integer"
	_         = s << -1        // ERROR "negative shift count -1"
	_         = 1 << 2000      // ERROR "invalid shift count 2000"
)
