// Comments in the assembly say what Go is doing, at both levels.
//
// RUN: glassgo asm %s | FileCheck %s
// RUN: glassgo asm -O0 %s | FileCheck %s

package p

type Shape interface{ Area() float64 }

// CHECK-LABEL: p.IsNil: # s.array=%rdi s.len=%rsi s.cap=%rdx
// CHECK: {{test|cmp}}{{.*}} # nil test: s.array (word 0)
func IsNil(s []byte) bool { return s == nil }

// CHECK-LABEL: p.At:
// CHECK: j{{.*}} # bounds check: a[i]
func At(a []int, i int) int { return a[i] }

// CHECK-LABEL: p.Load:
// CHECK: j{{.*}} # nil check: *p
func Load(p *int) int { return *p }

// CHECK-LABEL: p.New:
// CHECK: cmpq {{.*}} # stack check
// CHECK: callq runtime.newobject # heap: x (returned)
func New() *int {
	x := 1
	return &x
}

// CHECK-LABEL: p.Scaled: # s.tab=%rdi s.data=%rsi by=%xmm0 f=%rdx
// CHECK: callq *{{.*}} # itab call: Shape.Area
// CHECK: callq *{{.*}} # func value call: f
func Scaled(s Shape, by float64, f func(float64)) { f(s.Area() * by) }
