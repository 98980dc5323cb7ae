// A map operation on a struct key hashes and compares it without a call.
// RUN: glassgo ir %s | FileCheck %s --implicit-check-not=type:.hash --implicit-check-not=type:.eq
package p

type point struct{ x, y int }

// CHECK-LABEL: define {{.*}}@p.Count(
// CHECK-NOT: @runtime.mapassign
func Count(m map[point]int, p point) { m[p]++ }
