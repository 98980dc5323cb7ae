; The reversals of a vector loop that counts down cancel.
; RUN: glassgo-opt -step=tune-loops %s | FileCheck %s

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
