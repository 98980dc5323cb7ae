; A base pointer is held for as long as only an address outside it may be.
; RUN: glassgo-opt -step=keep-bases-alive %s | FileCheck %s

declare void @collect()

; CHECK-LABEL: @hoisted(
; CHECK: done:
; CHECK-NEXT: @llvm.fake.use(ptr %s)
define void @hoisted(ptr %s, i64 %minusLo, i64 %lo, i64 %hi) {
entry:
  %before = getelementptr i64, ptr %s, i64 %minusLo
  br label %loop
loop:
  %i = phi i64 [%lo, %entry], [%next, %loop]
  call void @collect()
  %p = getelementptr i64, ptr %before, i64 %i
  store i64 0, ptr %p
  %next = add i64 %i, 1
  %again = icmp slt i64 %next, %hi
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @detour(
; CHECK: store i64 0
; CHECK-NEXT: @llvm.fake.use(ptr %s)
define void @detour(ptr %s, i64 %i) {
  %beyond = getelementptr i64, ptr %s, i64 %i
  call void @collect()
  %p = getelementptr i64, ptr %beyond, i64 -100
  store i64 0, ptr %p
  ret void
}

; CHECK-LABEL: @inside(
; CHECK-NOT: call {{.*}}fake.use
define void @inside(ptr %s, i64 %i) {
  %element = getelementptr inbounds i64, ptr %s, i64 %i
  %field = getelementptr inbounds i8, ptr %element, i64 4
  store i32 0, ptr %field
  ret void
}
