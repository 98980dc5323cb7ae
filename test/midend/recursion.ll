; A small recursive function gets one level of itself inlined, unless it says no.
; RUN: glassgo-opt -purpose=listing %s | FileCheck %s

declare void @visit(ptr)

; CHECK-LABEL: define {{.*}}@walk(
; CHECK-COUNT-2: call void @visit(
; CHECK-NEXT: load
; CHECK-NEXT: call void @walk(
define void @walk(ptr %node) {
  %end = icmp eq ptr %node, null
  br i1 %end, label %out, label %more
more:
  call void @visit(ptr %node)
  %next = load ptr, ptr %node
  call void @walk(ptr %next)
  br label %out
out:
  ret void
}

; CHECK-LABEL: define {{.*}}@literal(
; CHECK-NEXT: call void @visit(
; CHECK-NEXT: call void @literal(
define void @literal(ptr %node) noinline {
  call void @visit(ptr %node)
  call void @literal(ptr %node)
  ret void
}
