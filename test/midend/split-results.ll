; Each of an inlined function's results gets a phi of its own, so that a path
; which sets `ok` need not test it.
; RUN: glassgo-opt -step='split-results,early-cse,jump-threading' %s | FileCheck %s

declare i64 @find()
declare void @use(i64)
declare {i64, i1} @lookUp()

; CHECK-LABEL: @known(
; CHECK-NOT: {{phi|extractvalue}}
; CHECK: [[V:%.+]] = call i64 @find()
; CHECK-NEXT: call void @use(i64 [[V]])
define void @known(i1 %present) {
entry:
  br i1 %present, label %found, label %join
found:
  %v = call i64 @find()
  %results = insertvalue {i64, i1} {i64 poison, i1 true}, i64 %v, 0
  br label %join
join:
  %r = phi {i64, i1} [%results, %found], [zeroinitializer, %entry]
  %ok = extractvalue {i64, i1} %r, 1
  br i1 %ok, label %then, label %done
then:
  %value = extractvalue {i64, i1} %r, 0
  call void @use(i64 %value)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @twoEdges(
; CHECK: [[V:%.+]] = extractvalue { i64, i1 } %results, 0
; CHECK: phi i64 [ [[V]], %entry ], [ [[V]], %entry ], [ 0, %other ]
define {i64, i1} @twoEdges(i64 %key) {
entry:
  %results = call {i64, i1} @lookUp()
  switch i64 %key, label %other [i64 1, label %join
                                 i64 5, label %join]
other:
  call void @use(i64 %key)
  br label %join
join:
  %r = phi {i64, i1} [%results, %entry], [%results, %entry], [zeroinitializer, %other]
  ret {i64, i1} %r
}
