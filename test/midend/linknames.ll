; A linkname renames a declaration, aliases a function and shares a variable.
; RUN: glassgo-opt -O0 %s | FileCheck %s

; CHECK: @q.counter = weak global i64 0
@p.counter = global i64 7
; CHECK: @q.pushed = dso_local alias void (), ptr @p.body

declare swiftcc void @p.pulled()
declare swiftcc void @p.viaPulled()
declare swiftcc void @q.pushed(i64)

define swiftcc void @p.body() {
  ret void
}

; CHECK-LABEL: define {{.*}}@p.use(
; CHECK-NEXT: call swiftcc void @runtime.target()
; CHECK-NEXT: call swiftcc void @runtime.target()
; CHECK-NEXT: call swiftcc void @p.body(i64 1)
; CHECK-NEXT: store i64 1, ptr @q.counter
define swiftcc void @p.use() {
  call swiftcc void @p.pulled()
  call swiftcc void @p.viaPulled()
  call swiftcc void @q.pushed(i64 1)
  store i64 1, ptr @p.counter
  ret void
}

!go.linknames = !{!0, !1, !2, !3}
!0 = !{!"p.pulled", !"runtime.target"}
!1 = !{!"p.viaPulled", !"p.pulled"}
!2 = !{!"p.body", !"q.pushed"}
!3 = !{!"p.counter", !"q.counter"}
