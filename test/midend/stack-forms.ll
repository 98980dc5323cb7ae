; Each kind of allocation has its own form on the stack.
; RUN: glassgo-opt -step=escape %s | FileCheck %s

declare ptr @runtime.makeslice(ptr, i64, i64)
declare ptr @runtime.convTstring(ptr, i64)
declare ptr @runtime.makemap(ptr, i64, ptr)
declare {ptr, i64} @runtime.intstring(ptr, i64)

; CHECK-LABEL: @slice(
; CHECK: [[SLOT:%.+]] = alloca [32 x i8]
; CHECK: icmp slt i64 %n, 0
; CHECK: @runtime.panicmakeslicelen()
; CHECK: icmp sgt i64 %n, 4
; CHECK: @runtime.panicmakeslicecap()
; CHECK: @llvm.memset{{.*}}[[SLOT]], i8 0, i64 32
define void @slice(i64 %n) {
  call ptr @runtime.makeslice(ptr null, i64 %n, i64 4) #0
  ret void
}

; CHECK-LABEL: @box(
; CHECK: alloca [16 x i8]
; CHECK: store ptr %s
; CHECK: store i64 %n
define void @box(ptr %s, i64 %n) {
  call ptr @runtime.convTstring(ptr %s, i64 %n) #0
  ret void
}

; CHECK-LABEL: @map(
; CHECK: [[SLOT:%.+]] = alloca [56 x i8]
; CHECK: @llvm.memset{{.*}}[[SLOT]], i8 0, i64 56
; CHECK: [[BUCKET:%.+]] = getelementptr {{.*}}[[SLOT]], i64 48
; CHECK: store ptr [[BUCKET]]
; CHECK: @runtime.makemap(ptr null, i64 0, ptr [[SLOT]])
define void @map() {
  call ptr @runtime.makemap(ptr null, i64 0, ptr null) #0
  ret void
}

; One bucket would not be enough.
; CHECK-LABEL: @largerMap(
; CHECK: alloca [48 x i8]
define void @largerMap() {
  call ptr @runtime.makemap(ptr null, i64 9, ptr null) #0
  ret void
}

; CHECK-LABEL: @strings(
; CHECK: [[SLOT:%.+]] = alloca [32 x i8]
; CHECK: @runtime.intstring(ptr [[SLOT]], i64 65)
; CHECK: @runtime.intstring(ptr null, i64 66)
define {ptr, i64} @strings() {
  call {ptr, i64} @runtime.intstring(ptr null, i64 65) #0
  %returned = call {ptr, i64} @runtime.intstring(ptr null, i64 66) #0
  ret {ptr, i64} %returned
}

attributes #0 = { "go.expression"="e" "go.size"="8" }
