// Updating an element looks its key up once, unless the update may panic.
// RUN: glassgo ir -O0 %s | FileCheck %s

package p

type graph struct{ edges map[int][]int }

// CHECK-LABEL: define {{.*}}@p.Once(
// CHECK-NOT: mapaccess
// CHECK-COUNT-2: call {{.*}}@runtime.mapassign
// CHECK-NOT: call {{.*}}@runtime.map
func Once(counts map[string]int, g *graph, from, to int) {
	counts["x"]++
	g.edges[from] = append(g.edges[from], to)
}

// CHECK-LABEL: define {{.*}}@p.OtherKey(
// CHECK: mapaccess
// CHECK: mapassign
func OtherKey(g *graph, from, to int) { g.edges[from] = append(g.edges[to], to) }

// CHECK-LABEL: define {{.*}}@p.MayPanic(
// CHECK: mapaccess
// CHECK: mapassign
func MayPanic(m map[int]int, n int) { m[0] /= n }
