// `s = append(s, x)` stores the array and the capacity only when s grows.
// RUN: glassgo ir --stage=frontend -f Push %s | FileCheck %s
// RUN: expect-output %s
package main

import "fmt"

type tree struct{ kids []tree }

// CHECK:      call {{.*}}@runtime.growslice(
// CHECK:      store ptr
// CHECK:      store i64
// CHECK:      join:
// CHECK:      store i64 %len
// CHECK-NEXT: getelementptr
// CHECK-NEXT: store i8 %c
// CHECK-NEXT: ret void
func Push(s *[]byte, c byte) { *s = append(*s, c) }

func main() {
	var text []byte
	Push(&text, 'a')
	text = append(text, "bc"...)
	text = append(text, text...)
	text = append(text, nil...)
	fmt.Println(string(text))

	// An element is read before the header changes, and after every call.
	var t tree
	t.kids = append(t.kids, t)
	t.kids = append(t.kids, t, t)
	fmt.Println(t)
	rows := [][]int{{1}}
	rows[0] = append(rows[0], func() int { rows = [][]int{{2, 3}}; return 4 }())
	fmt.Println(rows)

	// A key is not added if an element panics.
	m := map[string][]int{}
	defer func() { fmt.Println(recover(), m) }()
	m["a"] = append(m["a"], rows[0]...)
	m["b"] = append(m["b"], 1, rows[0][len(text)])
}
