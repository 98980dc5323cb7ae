; A program's variable that no pointer can reach is not changed through one.
; RUN: glassgo-opt -purpose=program %s | FileCheck %s

@fixed = global i64 3
@isolated = global i64 0
@shared = global i64 0
@sink = global ptr null
declare void @use(i64, i64, i64)
declare ptr @unknown(ptr)

; CHECK-LABEL: define {{.*}}@main.main(
; CHECK: store ptr %p, ptr @sink
; CHECK: [[SHARED:%.+]] = load i64, ptr @shared
; CHECK: call void @use(i64 3, i64 1, i64 [[SHARED]])
define void @main.main() {
  %p = call ptr @unknown(ptr @shared)
  store ptr %p, ptr @sink
  store i64 1, ptr @isolated
  store i64 1, ptr @shared
  store i64 2, ptr %p
  %a = load i64, ptr @fixed
  %b = load i64, ptr @isolated
  %c = load i64, ptr @shared
  call void @use(i64 %a, i64 %b, i64 %c)
  ret void
}
