// Assigning nil clears every word of the value: 24, 16 or 8 bytes.
// RUN: glassgo asm -O0 %s | FileCheck %s --check-prefixes=CHECK,O0
// RUN: glassgo asm %s | FileCheck %s --check-prefixes=CHECK,O2

package p

var theSlice []byte

// CHECK-LABEL: p.Slice:
// O0-NEXT:     movq $0, p.theSlice{{(\(%rip\))?( |$)}}
// O0-NEXT:     movq $0, p.theSlice+8{{(\(%rip\))?( |$)}}
// O0-NEXT:     movq $0, p.theSlice+16{{(\(%rip\))?( |$)}}
// O2-NEXT:     vxorps %xmm0, %xmm0, %xmm0
// O2-NEXT:     vmov{{[au]}}ps %xmm0, p.theSlice(%rip)
// O2-NEXT:     movq $0, p.theSlice+16(%rip)
// CHECK-NEXT:  retq
func Slice() { theSlice = nil }

var theIface error

// CHECK-LABEL: p.Iface:
// O0-NEXT:     movq $0, p.theIface{{(\(%rip\))?( |$)}}
// O0-NEXT:     movq $0, p.theIface+8{{(\(%rip\))?( |$)}}
// O2-NEXT:     vxorps %xmm0, %xmm0, %xmm0
// O2-NEXT:     vmov{{[au]}}ps %xmm0, p.theIface(%rip)
// CHECK-NEXT:  retq
func Iface() { theIface = nil }

var theEface any

// CHECK-LABEL: p.Eface:
// O0-NEXT:     movq $0, p.theEface{{(\(%rip\))?( |$)}}
// O0-NEXT:     movq $0, p.theEface+8{{(\(%rip\))?( |$)}}
// O2-NEXT:     vxorps %xmm0, %xmm0, %xmm0
// O2-NEXT:     vmov{{[au]}}ps %xmm0, p.theEface(%rip)
// CHECK-NEXT:  retq
func Eface() { theEface = nil }

var theMap map[string]int

// CHECK-LABEL: p.Map:
// CHECK-NEXT:  movq $0, p.theMap{{(\(%rip\))?( |$)}}
// CHECK-NEXT:  retq
func Map() { theMap = nil }

var theChan chan int

// CHECK-LABEL: p.Chan:
// CHECK-NEXT:  movq $0, p.theChan{{(\(%rip\))?( |$)}}
// CHECK-NEXT:  retq
func Chan() { theChan = nil }

var theFunc func()

// CHECK-LABEL: p.Func:
// CHECK-NEXT:  movq $0, p.theFunc{{(\(%rip\))?( |$)}}
// CHECK-NEXT:  retq
func Func() { theFunc = nil }

var thePointer *int

// CHECK-LABEL: p.Pointer:
// CHECK-NEXT:  movq $0, p.thePointer{{(\(%rip\))?( |$)}}
// CHECK-NEXT:  retq
func Pointer() { thePointer = nil }
