; What comes from the turn before is taken last.
; RUN: glassgo-opt -step=shorten-chains %s | FileCheck %s

; CHECK-LABEL: @recurrence(
; CHECK: @llvm.fake.use(i64 [[EARLY:%.+]])
; CHECK-NEXT: @llvm.smax.i64(i64 [[EARLY]], i64 %left)
define void @recurrence(i64 %above) {
entry:
  br label %loop
loop:
  %last = phi i64 [ 0, %entry ], [ %best, %loop ]
  %left = add i64 %last, -4
  %either = call i64 @llvm.smax.i64(i64 %left, i64 %above)
  %best = call i64 @llvm.smax.i64(i64 %either, i64 0)
  br label %loop
}

; Refused: min and max do not commute.
; CHECK-LABEL: @clamp(
; CHECK-NOT: call {{.*}}fake.use
define void @clamp(i64 %limit) {
entry:
  br label %loop
loop:
  %last = phi i64 [ 0, %entry ], [ %next, %loop ]
  %low = call i64 @llvm.smin.i64(i64 %last, i64 %limit)
  %next = call i64 @llvm.smax.i64(i64 %low, i64 0)
  br label %loop
}

; CHECK-LABEL: @sum(
; CHECK: @llvm.fake.use(i32 [[EARLY:%.+]])
; CHECK-NEXT: add i32 [[EARLY]], %mixed
define void @sum(i32 %x, i32 %y) {
entry:
  br label %loop
loop:
  %last = phi i32 [ 0, %entry ], [ %next, %loop ]
  %mixed = xor i32 %last, %y
  %first = add i32 %mixed, %x
  %second = add i32 %first, %y
  %next = add i32 %second, 7
  br label %loop
}

; Refused: nothing waits for a counter.
; CHECK-LABEL: @index(
; CHECK-NOT: call {{.*}}fake.use
define void @index(i64 %x, i64 %y, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = add i64 %i, %x
  %second = add i64 %first, %y
  %third = add i64 %second, 7
  store i64 %third, ptr %out
  %next = add i64 %i, 1
  br label %loop
}
