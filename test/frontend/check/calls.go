// A call has one argument for each parameter.
// RUN: expect-errors check %s

package p

func two() (int, string)      { return 0, "" }
func fixed(int, string)       {}
func variadic(int, ...string) {}

func _[A any](n int, words []string, a A) {
	fixed(two())
	variadic(two())
	variadic(1, words...)
	fixed(1)                  // ERROR "not enough arguments in call to fixed\n\thave \(number\)\n\twant \(int, string\)"
	variadic(1, "", words...) // ERROR "too many .*\n\thave \(number, string, \[\]string...\)\n\twant \(int, ...string\)"
	fixed(n, n)               // ERROR "cannot use n .* as string value in argument to fixed"
	fixed(1, words...)        // ERROR "cannot use ... in call to non-variadic fixed"
	variadic(two()...)        // ERROR "cannot use ... with 2-valued two\(\)"
	n()                       // ERROR "cannot call n .*: int is not a function"
	a()                       // ERROR "cannot call a .*: no specific type"
}
