// A large method is inlined into a loop that has its only call, though its type
// names it too.
// RUN: glassgo ir --stage=frontend --raw %s | glassgo-opt -purpose=program - | FileCheck %s
package main

// Each instance has its own Step.
type machine[Calls any] struct{ a, b, c, d uint64 }

type Once struct{}
type Twice struct{}

func (m *machine[_]) mix() {
	m.a = (m.a^m.b>>7)*31 + m.c
	m.b = (m.b^m.c>>9)*17 + m.d
	m.c, m.d = m.d, m.c+m.a
}

func (m *machine[_]) Step() {
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
}

var first, second = machine[Once]{a: 1}, machine[Twice]{a: 1}
var shown []any

func init() { shown = append(shown, &first, &second) }

// CHECK-LABEL: define {{.*}}@main.main(
// CHECK-NOT: Once
// CHECK-COUNT-2: call {{.*}}Twice
// CHECK-NOT: Once
// CHECK: {{^}}}
func main() {
	for first.a != 0 {
		first.Step()
		second.Step()
		second.Step()
	}
}
