// Each built-in function has its own rule.
// RUN: expect-errors check %s

package p

func array() [2]int { return [2]int{} }

func _(n int, f float32, list []int, bytes []byte, in <-chan int, a [2]int) {
	_ = append(bytes, "text"...)
	_ = append(nil, 1)   // ERROR "invalid append: argument must be a slice; have untyped nil"
	_ = append(list, "") // ERROR "cannot use .. .* as int value in argument to append"
	copy(n, list)        // ERROR "invalid copy: argument must be a slice"
	copy(list, "text")   // ERROR "have different element types int and byte"
	const _ = len(a)
	const _ = len(array()) // ERROR "is not constant"
	_ = cap("text")        // ERROR "for built-in cap"
	_ = len()              // ERROR "not enough arguments for len\(\) \(expected 1, found 0\)"
	_ = len(list...)       // ERROR "invalid use of ... with built-in len"
	clear(a)               // ERROR "cannot clear a"
	close(n)               // ERROR "cannot close non-channel n"
	close(in)              // ERROR "cannot close receive-only channel in"
	delete(list, 0)        // ERROR "list .* is not a map"
	var _ complex64 = complex(f, 1)
	_ = complex(f, n) // ERROR "mismatched types float32 and int"
	_ = complex(n, n) // ERROR "arguments have type int, expected floating-point"
	_ = real(f)       // ERROR "argument has type float32, expected complex type"
	var _ [2]int = [max(1, 2.0)]int{}
	_ = min(list)         // ERROR "list .* cannot be ordered"
	_ = min(n, f)         // ERROR "mismatched types int \(previous argument\) and float32"
	_ = make(int)         // ERROR "cannot make int: type must be slice, map, or channel"
	_ = make([]int)       // ERROR "expects 2 or 3 arguments; found 1"
	_ = make([]int, 2, 1) // ERROR "length and capacity swapped"
	var _ *float64 = new(1.5)
	_ = new(nil) // ERROR "use of untyped nil in argument to new"
}

func _[S []int | []bool, M map[int]int | map[bool]int, C complex64](s S, m M, c C) {
	_ = append(s) // ERROR "mismatched slice element types int and bool"
	delete(m, 0)  // ERROR "must have identical key types"
	_ = real(c)   // ERROR "not supported as argument to built-in real"
}
