// make, new and append reach the runtime functions of Go's names. Where one is
// inlined, its slow path does.
// RUN: glassgo asm -O0 %s | FileCheck %s
// RUN: glassgo asm %s | FileCheck %s

package p

// CHECK-LABEL: p.Slice:
// CHECK: callq runtime.makeslice
func Slice(n int) []int { return make([]int, n) }

// CHECK-LABEL: p.Map:
// CHECK: callq runtime.makemap
func Map(n int) map[string]int { return make(map[string]int, n) }

// CHECK-LABEL: p.Chan:
// CHECK: callq runtime.makechan
func Chan() chan int { return make(chan int, 4) }

// CHECK-LABEL: p.New:
// CHECK: callq runtime.newobject
func New() *int { return new(int) }

// CHECK-LABEL: p.Empty:
// CHECK-NOT: callq
// CHECK: runtime.zerobase
// CHECK-NOT: callq
func Empty() *struct{} { return new(struct{}) }

// CHECK-LABEL: p.Append:
// CHECK: callq runtime.growslice
func Append(s []int) []int { return append(s, 1) }
