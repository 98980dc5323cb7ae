// A hint follows gc's message on a line of its own, and only for a near miss.
// RUN: not glassgo check %s 2>&1 | FileCheck %s --implicit-check-not=note:

package p

import "fmt"

func _(counter int) {
	// CHECK: undefined: countr{{$}}
	// CHECK: note: did you mean counter?
	_ = countr
	// CHECK: undefined: utf8{{$}}
	// CHECK: note: add import "unicode/utf8"
	_ = utf8.RuneError
	// CHECK: undefined: fmt.Prinln{{$}}
	// CHECK: note: did you mean Println?
	fmt.Prinln()
	// CHECK: undefined: total{{$}}
	_ = total
}
