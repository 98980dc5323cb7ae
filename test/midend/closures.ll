; A func value whose code is known is called directly, and then inlined.
; RUN: glassgo-opt %s | FileCheck %s

declare ptr @runtime.newobject(ptr)
declare void @opaque()

@double.value = constant { ptr } { ptr @double }

define i64 @double(i64 %n) {
  %r = shl i64 %n, 1
  ret i64 %r
}

define i64 @add(i64 %n, ptr swiftself %closure) {
  %capture = getelementptr i8, ptr %closure, i64 8
  %k = load i64, ptr %capture
  %r = add i64 %n, %k
  ret i64 %r
}

define ptr @adder(i64 %k) {
  %c = call ptr @runtime.newobject(ptr null) "go.expression"="func" "go.size"="16"
  store ptr @add, ptr %c
  %capture = getelementptr i8, ptr %c, i64 8
  store i64 %k, ptr %capture
  ret ptr %c
}

define i64 @apply(ptr %f, i64 %n) {
  call void @opaque()
  %code = load ptr, ptr %f
  %r = call i64 %code(i64 %n, ptr swiftself %f)
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@inlined(
; CHECK-NEXT: call void @opaque()
; CHECK-NEXT: call void @opaque()
; CHECK-NEXT: ret i64 14
define i64 @inlined() {
  %c = call ptr @adder(i64 3)
  %a = call i64 @apply(ptr %c, i64 4)
  %b = call i64 @apply(ptr @double.value, i64 %a)
  ret i64 %b
}

define i64 @recurse(ptr %f, i64 %n) {
  %done = icmp sgt i64 %n, 100
  br i1 %done, label %out, label %more
more:
  %m = call i64 @apply(ptr %f, i64 %n)
  %r = call i64 @recurse(ptr %f, i64 %m)
  ret i64 %r
out:
  ret i64 %n
}

; A callee that cannot be inlined is cloned, but only if the code is known.
; CHECK-LABEL: define {{.*}}@cloned(
; CHECK: call i64 @"recurse{0=add}"(
; CHECK: call i64 @recurse(ptr %unknown
define i64 @cloned(ptr %unknown) {
  %c = call ptr @adder(i64 3)
  %a = call i64 @recurse(ptr %c, i64 1)
  %b = call i64 @recurse(ptr %unknown, i64 %a)
  ret i64 %b
}

; CHECK-LABEL: define {{.*}}@"recurse{0=add}"(
; CHECK-NOT: swiftself
; CHECK: call i64 @"recurse{0=add}"(
