// `escape` gives gc's verdicts, with the reason under each that is on the heap.
//
// RUN: glassgo escape -O0 --bounds %s | FileCheck %s
// RUN: glassgo escape --inlining %s | FileCheck --check-prefix=INLINED %s
// RUN: glassgo escape -O0 --json %s | FileCheck --check-prefix=JSON %s

package p

var global *int

// CHECK: escape.go:[[@LINE+7]]:2: moved to heap: x{{$}}
// CHECK-NEXT: returned at {{.*}}escape.go:[[@LINE+7]]:
// INLINED-DAG: escape.go:[[@LINE+5]]:2: moved to heap: x (in p.returned)
// INLINED-DAG: escape.go:[[@LINE+4]]:2: x does not escape (in p.caller)
// JSON:      "kind": "heap",
// JSON-NEXT: "line": [[@LINE+2]],
func returned(n int) *int {
	x := n
	return &x
}

// INLINED: escape.go:[[@LINE+1]]:{{[0-9]+}}: inlining call to p.returned
func caller(n int) int { return *returned(n) }

// CHECK-NEXT: escape.go:[[@LINE+3]]:{{[0-9]+}}: make([]int, 4) does not escape
// CHECK-NEXT: escape.go:[[@LINE+3]]:10: bounds check: s[i]
func local(i int) int {
	s := make([]int, 4)
	return s[i]
}

// CHECK-NEXT: escape.go:[[@LINE+4]]:13: leaking param: kept
// CHECK-NEXT: escape.go:[[@LINE+3]]:19: read does not escape
// CHECK-NEXT: escape.go:[[@LINE+2]]:25: leaking param: back to result level=0
// CHECK-NEXT: escape.go:[[@LINE+1]]:36: leaking param content: deep
func params(kept, read, back *int, deep **int) *int {
	global = kept
	*back = *read
	global = *deep
	return back
}
