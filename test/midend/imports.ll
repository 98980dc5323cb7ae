; Summaries and small bodies cross packages, and the bodies do not stay.
; RUN: split-file %s %t
; RUN: glassgo-opt -O0 -package=%t/lib.ll %t/main.ll | FileCheck %s --check-prefix=O0
; RUN: glassgo-opt -O2 -package=%t/lib.ll %t/main.ll | FileCheck %s --check-prefix=O2
; RUN: glassgo-opt -O2 %t/lib.ll | FileCheck %s --check-prefix=LIB

; O0-LABEL: define {{.*}}@main.f(
; O0: alloca
; O0: call i64 @lib.read(
; O0: call ptr @lib.text(

; O2: private unnamed_addr constant [2 x i8] c"hi"
; O2-LABEL: define {{.*}}@main.f(
; O2-NEXT: call void @lib.helper(i64 42)
; O2-NOT: define

; What an exported body calls must be there to link against.
; LIB: define weak_odr {{.*}}void @lib.helper(

;--- lib.ll
@.text = private unnamed_addr constant [2 x i8] c"hi"

define i64 @lib.read(ptr %p) {
  %v = load i64, ptr %p
  call void @lib.helper(i64 %v)
  ret i64 %v
}

define ptr @lib.text() {
  ret ptr @.text
}

define internal void @lib.helper(i64 %v) noinline {
  store volatile i64 %v, ptr inttoptr (i64 4096 to ptr)
  ret void
}

;--- main.ll
declare ptr @runtime.newobject(ptr)
declare i64 @lib.read(ptr)
declare ptr @lib.text()

define ptr @main.f() {
  %x = call ptr @runtime.newobject(ptr null) "go.variable"="x" "go.size"="8"
  store i64 42, ptr %x
  call i64 @lib.read(ptr %x)
  %text = call ptr @lib.text()
  ret ptr %text
}
