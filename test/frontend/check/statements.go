// A statement does something, and its variables are used.
// RUN: expect-errors check %s

package p

func _(n int, list []int, c chan int) {
	<-c
	n + 1 // ERROR "n \+ 1 \(value of type int\) is not used"
	append(list, 1) // ERROR "is not used"
	go n // ERROR "expression in go must be function call"
	defer int(n) // ERROR "defer requires function call, not conversion"
	defer len(list) // ERROR "defer discards result of len\(list\)"
	if n { // ERROR "non-boolean condition in if statement"
	}

	set := 1 // ERROR "declared and not used: set"
	set = 2
	captured := 1
	func() { captured++ }()
}
