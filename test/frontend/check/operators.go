// Operands must match, and have a type that the operator is defined on.
// RUN: expect-errors check %s

package p

func _(n int, f float64, s string, list []int, e error, out chan<- int, in <-chan int) {
	_ = n + f // ERROR "n \+ f \(mismatched types int and float64\)"
	n += s    // ERROR "n \+= s \(mismatched types int and string\)"
	_ = f % 2 // ERROR "operator % not defined on f"
	_ = -s    // ERROR "operator - not defined on s"
	_ = n / 0 // ERROR "division by zero"
	_ = f / 0
	_ = &(n + 1) // ERROR "cannot take address of"
	_ = *n       // ERROR "cannot indirect n"
	_ = ~n       // ERROR "cannot use ~ outside of interface or type constraint \(use \^"
	_ = <-n      // ERROR "cannot receive from non-channel int n"
	_ = <-out    // ERROR "cannot receive from send-only channel"
	in <- 1      // ERROR "cannot send to receive-only channel"
	s++          // ERROR "s\+\+ \(non-numeric type string\)"

	_ = n == nil                                     // ERROR "mismatched types int and untyped nil"
	_ = list == list                                 // ERROR "slice can only be compared to nil"
	_ = e < e                                        // ERROR "operator < not defined on interface"
	_ = struct{ f func() }{} == struct{ f func() }{} // ERROR "struct containing func\(\) cannot be compared"
	_ = [1][]int{} == [1][]int{}                     // ERROR "\[1\]\[\]int cannot be compared"
}

func _[A any, P *int | *string, C chan int | chan bool, D chan<- int | <-chan int](a A, p P, c C, d D) {
	_ = a == a    // ERROR "incomparable types in type set"
	_ = a < a     // ERROR "type parameter A cannot use operator <"
	_ = *p        // ERROR "pointers of p .* must have identical base types"
	_ = <-a       // ERROR "cannot receive from a .*: no specific channel type"
	_ = <-c       // ERROR "channels chan int and chan bool have different element types"
	for range d { // ERROR "have conflicting directions"
	}
}

func _[E interface {
	int
	string
}](e E) {
	_ = e == e // ERROR "\(empty type set\)"
}
