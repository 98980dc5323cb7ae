// A function with results ends in a terminating statement.
// RUN: expect-errors check %s

package p

func _(n int, c chan int) int {
	switch {
	case n > 0:
		fallthrough
	case n < 0:
		for {
			select {
			case <-c:
				break
			}
		}
	default:
		if n == 0 {
			panic(n)
		} else {
			select {}
		}
	}
}

func _() int {
outer:
	for {
		for {
			break outer
		}
	}
} // ERROR "missing return"

func _(n int) int {
	switch n {
	case 1:
		return 1
	}
} // ERROR "missing return"

func _(panic func(int)) int {
	panic(1)
} // ERROR "missing return"
