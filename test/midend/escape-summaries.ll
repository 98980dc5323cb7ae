; A summary gives each parameter's distance from the heap, the frame and each result.
; RUN: glassgo-opt -step=escape %s | FileCheck %s

@global = global ptr null

; CHECK: define ptr @places({{.*}} [[PLACES:#[0-9]+]]
define ptr @places(ptr %p, ptr %q, ptr %r) {
  store ptr %p, ptr @global
  %v = load ptr, ptr %r
  ret ptr %v
}

; CHECK: @swap({{.*}} [[SWAP:#[0-9]+]]
define {ptr, ptr} @swap(ptr %a, ptr %b) {
  %1 = insertvalue {ptr, ptr} poison, ptr %b, 0
  %2 = insertvalue {ptr, ptr} %1, ptr %a, 1
  ret {ptr, ptr} %2
}

; Each call moves the arguments along by one, so all three reach the heap.
; CHECK: @rotate({{.*}} [[ROTATE:#[0-9]+]]
define void @rotate(ptr %a, ptr %b, ptr %c, ptr %unused) {
  store ptr %a, ptr @global
  call void @rotate(ptr %b, ptr %c, ptr null, ptr %unused)
  ret void
}

; CHECK: @inFrame({{.*}} [[FRAME:#[0-9]+]]
define void @inFrame(ptr "go.frame"="8" %frame, ptr %p) {
  %result = getelementptr i8, ptr %frame, i64 8
  store ptr %p, ptr %result
  ret void
}

; Arithmetic keeps a pointer, but xor hides it, as abi.NoEscape expects.
; CHECK: @throughIntegers({{.*}} [[INTEGERS:#[0-9]+]]
define ptr @throughIntegers(ptr %p, ptr %q) {
  %i = ptrtoint ptr %p to i64
  %sum = add i64 %i, 8
  %r = inttoptr i64 %sum to ptr
  %j = ptrtoint ptr %q to i64
  %hidden = xor i64 %j, 0
  %s = inttoptr i64 %hidden to ptr
  store ptr %s, ptr @global
  ret ptr %r
}

; CHECK-DAG: [[PLACES]] = { "go.leaks"="0,,..1," }
; CHECK-DAG: [[SWAP]] = { "go.leaks"="...0,..0," }
; CHECK-DAG: [[ROTATE]] = { "go.leaks"="0,0,0,," }
; CHECK-DAG: [[FRAME]] = { "go.leaks"=".1,.0," }
; CHECK-DAG: [[INTEGERS]] = { "go.leaks"="..0,," }
