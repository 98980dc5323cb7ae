// Comparing with nil loads the first word of the value, and no other.
// RUN: glassgo ir -O0 --stage=frontend %s | FileCheck %s --check-prefix=IR
// RUN: glassgo asm -O0 %s | FileCheck %s --check-prefix=O0
// RUN: glassgo asm %s | FileCheck %s --check-prefix=O2

package p

var theSlice []byte

// IR-LABEL: define {{.*}}@p.Slice(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theSlice,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Slice:
// O0-NEXT:  movq p.theSlice(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theSlice
// O0:       retq
//
// O2-LABEL: p.Slice:
// O2-NEXT:  cmpq $0, p.theSlice(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Slice() bool { return theSlice == nil }

var theIface error

// IR-LABEL: define {{.*}}@p.Iface(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theIface,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Iface:
// O0-NEXT:  movq p.theIface(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theIface
// O0:       retq
//
// O2-LABEL: p.Iface:
// O2-NEXT:  cmpq $0, p.theIface(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Iface() bool { return theIface == nil }

var theEface any

// IR-LABEL: define {{.*}}@p.Eface(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theEface,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Eface:
// O0-NEXT:  movq p.theEface(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theEface
// O0:       retq
//
// O2-LABEL: p.Eface:
// O2-NEXT:  cmpq $0, p.theEface(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Eface() bool { return theEface == nil }

var theMap map[string]int

// IR-LABEL: define {{.*}}@p.Map(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theMap,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Map:
// O0-NEXT:  movq p.theMap(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theMap
// O0:       retq
//
// O2-LABEL: p.Map:
// O2-NEXT:  cmpq $0, p.theMap(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Map() bool { return theMap == nil }

var theChan chan int

// IR-LABEL: define {{.*}}@p.Chan(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theChan,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Chan:
// O0-NEXT:  movq p.theChan(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theChan
// O0:       retq
//
// O2-LABEL: p.Chan:
// O2-NEXT:  cmpq $0, p.theChan(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Chan() bool { return theChan == nil }

var theFunc func()

// IR-LABEL: define {{.*}}@p.Func(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.theFunc,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Func:
// O0-NEXT:  movq p.theFunc(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.theFunc
// O0:       retq
//
// O2-LABEL: p.Func:
// O2-NEXT:  cmpq $0, p.theFunc(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Func() bool { return theFunc == nil }

var thePointer *int

// IR-LABEL: define {{.*}}@p.Pointer(
// IR-NEXT:  entry:
// IR-NEXT:  [[WORD:%.+]] = load ptr, ptr @p.thePointer,
// IR-NEXT:  icmp eq ptr [[WORD]], null
// IR-NOT:   load
// IR:       ret i8
//
// O0-LABEL: p.Pointer:
// O0-NEXT:  movq p.thePointer(%rip), [[WORD:%r..]]
// O0-NEXT:  testq [[WORD]], [[WORD]]
// O0-NEXT:  sete
// O0-NOT:   p.thePointer
// O0:       retq
//
// O2-LABEL: p.Pointer:
// O2-NEXT:  cmpq $0, p.thePointer(%rip)
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func Pointer() bool { return thePointer == nil }

// O2-LABEL: p.IsNil:
// O2-NEXT:  testq %rdi, %rdi
// O2-NEXT:  sete %al
// O2-NEXT:  retq
func IsNil(s []byte) bool { return s == nil }
