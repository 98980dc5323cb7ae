// An unrecovered panic shows its value as gc does, and exits with status 2.
// RUN: glassgo build -o %t %s
// RUN: sh -c 'for i in 0 1 2 3 4 5 6 7 8 9; do "$0" $i || echo status $?; done' %t 2>&1 | FileCheck %s
package main

import (
	"errors"
	"os"
)

type code int8
type label string
type named struct{}
type rude struct{}

func (named) String() string { return "by String" }
func (rude) Error() string   { panic("again") }

func main() {
	panic([]any{
		"two\nlines",
		// CHECK: panic: two
		// CHECK-NEXT: {{^.}}lines
		// CHECK: status 2
		errors.New("by Error"), // CHECK: panic: by Error
		named{},                // CHECK: panic: by String
		code(-3),               // CHECK: panic: main.code(-3)
		label("x"),             // CHECK: panic: main.label("x")
		1.5,                    // CHECK: panic: 1.5
		uint64(1 << 63),        // CHECK: panic: 9223372036854775808
		[]int{1},               // CHECK: panic: ([]int) 0x{{[0-9a-f]+}}
		nil,                    // CHECK: panic: panic called with nil argument
		rude{},                 // CHECK: fatal error: panic while printing panic value: again
	}[os.Args[1][0]-'0'])
}
