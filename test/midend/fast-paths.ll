; The runtime's always_inline functions are inlined, after escape analysis.
; RUN: split-file %s %t
; RUN: glassgo-opt -purpose=listing -runtime=%t/runtime.ll %t/main.ll | FileCheck %s

; CHECK: @go.kind.16.2 = linkonce_odr {{.*}} { i64 2, i32 16, i32 0 }, section "go_kinds"

; CHECK-LABEL: define {{.*}}@small(
; CHECK-NEXT: call swiftcc ptr @bump(i64 16, ptr @go.kind.16.2)

; CHECK-LABEL: define {{.*}}@large(
; CHECK-NEXT: call {{.*}}@runtime.newobject(

; C++ says i1 where Go says i8.
; CHECK-LABEL: define {{.*}}@equal(
; CHECK-NEXT: icmp eq ptr %p, %q

; A body that uses the runtime's private state cannot leave it.
; CHECK-LABEL: define {{.*}}@private(
; CHECK-NEXT: call swiftcc i64 @runtime.count()

;--- runtime.ll
@count = internal global i64 0
declare swiftcc ptr @bump(i64, ptr)

define swiftcc ptr @runtime.bumpobject(ptr %type, i64 %size, ptr %cell) alwaysinline {
  %p = call swiftcc ptr @bump(i64 %size, ptr %cell)
  ret ptr %p
}

define swiftcc i1 @runtime.memequal(ptr %p, ptr %q, i64 %size) alwaysinline {
  %same = icmp eq ptr %p, %q
  ret i1 %same
}

define swiftcc i64 @runtime.count() alwaysinline {
  %n = load i64, ptr @count
  ret i64 %n
}

;--- main.ll
declare swiftcc ptr @runtime.newobject(ptr)
declare swiftcc i8 @runtime.memequal(ptr, ptr, i64)
declare swiftcc i64 @runtime.count()

define ptr @small() {
  %x = call swiftcc ptr @runtime.newobject(ptr null) "go.variable"="x" "go.size"="16" "go.mask"="2"
  ret ptr %x
}

define ptr @large() {
  %x = call swiftcc ptr @runtime.newobject(ptr null) "go.variable"="x" "go.size"="520"
  ret ptr %x
}

define i8 @equal(ptr %p, ptr %q) {
  %same = call swiftcc i8 @runtime.memequal(ptr %p, ptr %q, i64 8)
  ret i8 %same
}

define i64 @private() {
  %n = call swiftcc i64 @runtime.count()
  ret i64 %n
}
