; A small recursive function gets one level of itself inlined, unless it says no.
; RUN: glassgo-opt -purpose=listing %s | FileCheck %s

declare void @visit(ptr)

; CHECK-LABEL: define {{.*}}@walk(
; CHECK-COUNT-2: call void @visit(
; CHECK-NEXT: load
; CHECK-NEXT: icmp eq
; CHECK: call void @walk(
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

; One with a loop is not, but its early return is tested before each call.
; CHECK-LABEL: define {{.*}}@search(
; CHECK: call void @visit(
; CHECK: icmp eq ptr %child, null
; CHECK-NOT: @visit
; CHECK: call void @search(ptr {{.*}}%child)
define void @search(ptr %node) {
entry:
  %end = icmp eq ptr %node, null
  br i1 %end, label %out, label %more
more:
  call void @visit(ptr %node)
  %child = load ptr, ptr %node
  call void @search(ptr %child)
  %again = load i1, ptr %node
  br i1 %again, label %more, label %out
out:
  ret void
}

; Refused: an effect comes before the test.
; CHECK-LABEL: define {{.*}}@counted(
; CHECK: %child = load
; CHECK-NEXT: call void @counted(
define void @counted(ptr %node, ptr %calls) {
entry:
  store i64 1, ptr %calls
  %end = icmp eq ptr %node, null
  br i1 %end, label %out, label %more
more:
  %child = load ptr, ptr %node
  call void @counted(ptr %child, ptr %calls)
  %again = load i1, ptr %node
  br i1 %again, label %more, label %out
out:
  ret void
}
