; RUN: glassgo-opt -step=tune-loops %s | FileCheck %s

; What comes from the turn before is taken last.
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
; CHECK-NOT: fake.use
define void @clamp(i64 %limit) {
entry:
  br label %loop
loop:
  %last = phi i64 [ 0, %entry ], [ %next, %loop ]
  %low = call i64 @llvm.smin.i64(i64 %last, i64 %limit)
  %next = call i64 @llvm.smax.i64(i64 %low, i64 0)
  br label %loop
}

; CHECK-LABEL: @reversals(
; CHECK-NEXT: add <2 x i64> %v, splat (i64 1)
; CHECK-NEXT: ret
define <2 x i64> @reversals(<2 x i64> %v) {
  %in = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  %sum = add <2 x i64> %in, splat (i64 1)
  %out = shufflevector <2 x i64> %sum, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i64> %out
}

; Refused: the counter's lanes differ.
; CHECK-LABEL: @counter(
; CHECK-COUNT-2: shufflevector
define <2 x i64> @counter(<2 x i64> %v) {
  %in = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  %sum = add <2 x i64> %in, <i64 0, i64 -1>
  %out = shufflevector <2 x i64> %sum, <2 x i64> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i64> %out
}
