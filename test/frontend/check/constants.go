// Constants are exact until they get a type, and must fit it then.
// RUN: expect-errors check %s

package p

const (
	Huge       = 1 << 100
	Four int8  = Huge >> 98
	_    int8  = 128                                                                                                                                 // ERROR "cannot use 128 .* as int8 value in constant declaration \(overflows\)"
	_    int   = 1.5                                                                                                                                 // ERROR "cannot use 1.5 .* \(truncated\)"
	_          = Four * 32                                                                                                                           // ERROR "Four \* 32 \(constant 128 of type int8\) overflows int8"
	_          = Four + 0.5                                                                                                                          // ERROR "0.5 \(untyped float constant\) truncated to int8"
	_          = Huge << 500                                                                                                                         // ERROR "constant shift overflow"
	_          = 1e600000000 * 1e600000000                                                                                                           // ERROR "constant result is not representable"
	_          = 1e9999999999                                                                                                                        // ERROR "malformed constant"
	_          = 0x100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000 // ERROR "constant overflow"
	_    []int = nil                                                                                                                                 // ERROR "invalid constant type \[\]int"
	_          = variable                                                                                                                            // ERROR "variable \(variable of type int\) is not constant"
)

const (
	_, _    = 1, 2
	_              // ERROR "extra init expr at .*LINE-1"
	_, _, c        // ERROR "missing init expr for c"
	_       = 1, 2 // ERROR "extra init expr 2"
)

// An error in a repeated expression is blamed on the constant that repeats it.
const (
	_ uint8 = 255 + iota
	_       // ERROR "overflows"
)

var variable int
var _ [4]int = [Four]int{}
var _ [3]int = [7 / 2]int{}
var _ [7]int = [7 / 2.0 * 2]int{}

const (
	text0 = "0123456789abcdef"
	text1 = text0 + text0 + text0 + text0 + text0 + text0 + text0 + text0
	text2 = text1 + text1 + text1 + text1 + text1 + text1 + text1 + text1
	text3 = text2 + text2 + text2 + text2 + text2 + text2 + text2 + text2
	text4 = text3 + text3 + text3 + text3 + text3 + text3 + text3 + text3
	text5 = text4 + text4 + text4 + text4 + text4 + text4 + text4 + text4
	text6 = text5 + text5 + text5 + text5 + text5 + text5 + text5 + text5
	text7 = text6 + text6 + text6 + text6 + text6 + text6 + text6 + text6
	_     = text7 + text7 + text7 + text7
	_     = text7 + text7 + text7 + text7 + "!" // ERROR "constant string too long"
	_     = text7 << 1                          // ERROR "\(untyped string constant .(0123456789abcdef){4}0123\.\.\.\) must be integer"
)

// A string and a number with the same text are different keys.
var _ = map[any]int{"1": 0, 1: 0, "true": 0, true: 0}
