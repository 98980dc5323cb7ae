// A hint follows gc's message on a line of its own, and only for a near miss.
// RUN: not glassgo check -e %s 2>&1 | FileCheck %s --implicit-check-not=note:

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
	// CHECK: undefined: cuonter{{$}}
	// CHECK: note: did you mean counter?
	_ = cuonter
	// CHECK: undefined: Sprintf{{$}}
	// CHECK: note: did you mean fmt.Sprintf?
	_ = Sprintf
	// CHECK: undefined: null{{$}}
	// CHECK: note: did you mean nil?
	_ = null
	// A name with no member after it is no package.
	// CHECK: undefined: time{{$}}
	time = 1
}

type T struct{ Name string }

func (*T) String() string { return "" }

func _(t T, m map[int]T) {
	// CHECK: t.Nmae undefined
	// CHECK: note: did you mean Name?
	_ = t.Nmae
	// CHECK: unknown field Nam in
	// CHECK: note: did you mean Name?
	_ = T{Nam: ""}
	// CHECK: but does have field Name
	_ = t.name
	// CHECK: (method String has pointer receiver)
	// CHECK: note: *T implements fmt.Stringer; write &t
	var _ fmt.Stringer = t
	// CHECK: (method String has pointer receiver)
	var _ fmt.Stringer = m[0]
	// CHECK: cannot call pointer method String on T
	// CHECK: note: String needs an address, and m[0] has none
	m[0].String()
	// CHECK: cannot assign to struct field m[0].Name in map
	// CHECK: note: change a copy of m[0] and store it back
	m[0].Name = ""
}

func _(s []int) {
	// CHECK: s.length undefined
	// CHECK: note: use the built-in function len
	_ = s.length
	// CHECK: undefined: double
	// CHECK: note: did you mean float64?
	var _ double
}
