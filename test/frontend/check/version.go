// A file may use only what its language version has.
// RUN: expect-errors check %s

//go:build go1.21

package p

type _[P any] = []P // ERROR "generic type alias requires go1.23 or later \(file declares //go:build go1.21\)"

func _() {
	_ = min(1, 2)
	_ = new(1)    // ERROR "new\(1\) requires go1.26 or later"
	for range 3 { // ERROR "cannot range over 3 .*: requires go1.22 or later"
	}
	for range func(func() bool) {} { // ERROR "requires go1.23 or later"
	}
}
