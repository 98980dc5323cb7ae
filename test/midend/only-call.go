// A large method is inlined into a loop that has its only call, though its type
// names it too.
// RUN: glassgo ir --stage=frontend --raw %s | glassgo-opt -purpose=program - | FileCheck %s
package main

type machine struct{ a, b, c, d uint64 }

func (m *machine) mix() {
	m.a = (m.a^m.b>>7)*31 + m.c
	m.b = (m.b^m.c>>9)*17 + m.d
	m.c, m.d = m.d, m.c+m.a
}

func (m *machine) Once() {
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
}
func (m *machine) Twice() {
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
	m.mix()
}

var shown any

// CHECK-LABEL: define {{.*}}@main.main(
// CHECK-NOT: Once
// CHECK-COUNT-2: call {{.*}}Twice
// CHECK-NOT: Once
// CHECK: {{^}}}
func main() {
	m := &machine{1, 2, 3, 4}
	shown = m
	for m.a != 0 {
		m.Once()
		m.Twice()
		m.Twice()
	}
}
