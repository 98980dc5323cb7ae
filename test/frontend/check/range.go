// A range clause has no more variables than its operand gives values.
// RUN: expect-errors check %s

package p

func _(f float64, c chan int, out chan<- int, list []int) {
	var small uint8
	for small = range 255 {
	}
	for small = range 256 { // ERROR "cannot use 256 .* as uint8 value in range clause"
	}
	for f = range 10 { // ERROR "cannot use iteration variable of type float64"
	}
	for range f { // ERROR "cannot range over f"
	}
	for range out { // ERROR "receive from send-only channel"
	}
	for _, v := range c { // ERROR "permits only one iteration variable"
	}
	for i, _, _ := range list { // ERROR "at most two iteration variables"
		_ = i
	}
	for list[0] := range list { // ERROR "no new variables" "cannot declare list\[0\]"
	}
	for _ := range list { // ERROR "no new variables"
	}
	for k, v := range func(func(int, string) bool) {} {
		_, _ = k+1, v+""
	}
	for v := range func(func() bool) {} { // ERROR "permits no iteration variables"
	}
	for range func(func()) {} { // ERROR "yield func does not return bool"
	}
	_ = small
}
