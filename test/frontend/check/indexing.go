// An index is an integer, and a constant one is in range.
// RUN: expect-errors check %s

package p

func _(a [3]int, list []int, m map[string]int, n int, f float64) {
	_ = list[2.0]
	_ = a[3]                // ERROR "index 3 out of bounds \[0:3\]"
	_ = "ab"[2]             // ERROR "index 2 out of bounds \[0:2\]"
	_ = list[-1]            // ERROR "index -1 .* must not be negative"
	_ = list[f]             // ERROR "index f .* must be integer"
	_ = list["0"]           // ERROR "cannot convert .0. .* to type int"
	_ = list[uint64(1<<63)] // ERROR "overflows int"
	_ = list[n, n]          // ERROR "more than one index"
	_ = m[1]                // ERROR "cannot use 1 .* as string value in map index"
	_ = n[0]                // ERROR "cannot index n"

	_ = a[:3]
	_ = n[:]        // ERROR "cannot slice n"
	_ = [1]int{}[:] // ERROR "cannot slice unaddressable value"
	_ = "ab"[0:1:2] // ERROR "3-index slice of string"
	_ = list[2:1]   // ERROR "invalid slice indices: 1 < 2"
}

func _[A any, B string | []byte, M []int | [1]int](a A, b B, m M) {
	_, _ = b[1:], m[0]
	b[0] = 0 // ERROR "cannot assign to b\[0\]"
	_ = a[:] // ERROR "no specific type in A"
	_ = m[:] // ERROR "have different underlying types"
}
