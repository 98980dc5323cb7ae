; A loop's checks become guards before it, and the original runs if one fails.
; RUN: glassgo-opt -step='loop-simplify,version-loops,simplifycfg' %s | FileCheck %s

declare void @panic() noreturn
declare void @opaque()

; The row is loaded once, having made sure that the stores miss its header.
; CHECK-LABEL: @rows(
; CHECK: %row = load ptr, ptr %header
; CHECK: loop.checked:
; CHECK: load ptr, ptr %header
; CHECK: ptrtoint ptr %header
; CHECK: {{^}}loop:
; CHECK-NOT: {{load|br}}
; CHECK: store i64
; CHECK: [[TURNS:%.+]] = add nuw nsw i64 %turn, 1
; CHECK: icmp ne i64 [[TURNS]]
define void @rows(ptr %header, i64 %n) {
entry:
  %lengthAddress = getelementptr i8, ptr %header, i64 8
  br label %loop
loop:
  %j = phi i64 [0, %entry], [%next, %ok]
  %row = load ptr, ptr %header
  %length = load i64, ptr %lengthAddress
  %inBounds = icmp ult i64 %j, %length
  br i1 %inBounds, label %ok, label %fail
ok:
  %element = getelementptr i64, ptr %row, i64 %j
  store i64 %j, ptr %element
  %next = add i64 %j, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
fail:
  call void @panic()
  unreachable
done:
  ret void
}

; Refused: nothing says where this store lands, so the length may change.
; CHECK-LABEL: @wildStore(
; CHECK-NOT: %turn
; CHECK: load i64, ptr %header
; CHECK-NOT: %turn
define void @wildStore(ptr %header, ptr %pointers, i64 %n) {
entry:
  br label %loop
loop:
  %j = phi i64 [0, %entry], [%next, %ok]
  %length = load i64, ptr %header
  %inBounds = icmp ult i64 %j, %length
  br i1 %inBounds, label %ok, label %fail
ok:
  %element = getelementptr ptr, ptr %pointers, i64 %j
  %target = load ptr, ptr %element
  store i64 0, ptr %target
  %next = add i64 %j, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
fail:
  call void @panic()
  unreachable
done:
  ret void
}

; Refused: beside a call, a check costs nothing worth a second copy.
; CHECK-LABEL: @calls(
; CHECK-NOT: checked
define void @calls(i64 %length, i64 %n) {
entry:
  br label %loop
loop:
  %j = phi i64 [0, %entry], [%next, %ok]
  %inBounds = icmp ult i64 %j, %length
  br i1 %inBounds, label %ok, label %fail
ok:
  call void @opaque()
  %next = add i64 %j, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
fail:
  call void @panic()
  unreachable
done:
  ret void
}

; Refused: a search may end before it has repaid the guards.
; CHECK-LABEL: @search(
; CHECK-NOT: checked
define void @search(ptr %s, i64 %length, i64 %n) {
entry:
  br label %loop
loop:
  %j = phi i64 [0, %entry], [%next, %more]
  %inBounds = icmp ult i64 %j, %length
  br i1 %inBounds, label %ok, label %fail
ok:
  %at = getelementptr inbounds i8, ptr %s, i64 %j
  %found = load i1, ptr %at
  br i1 %found, label %done, label %more
more:
  %next = add i64 %j, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
fail:
  call void @panic()
  unreachable
done:
  ret void
}
