; In a program, a call through a func value tests for the code of that signature.
; RUN: glassgo-opt -purpose=listing %s | FileCheck %s
; RUN: glassgo-opt -purpose=library %s | FileCheck %s --check-prefix=LIBRARY

@seven.value = constant { ptr } { ptr @seven }

define i64 @seven() {
  ret i64 7
}

; CHECK-LABEL: define {{.*}}@same(
; CHECK: icmp eq ptr %code, @seven
; CHECK: call i64 %code(
; CHECK: phi i64 {{.*}}[ 7,
; LIBRARY-LABEL: define {{.*}}@same(
; LIBRARY-NOT: icmp
; LIBRARY: ret
define i64 @same(ptr %f) {
  %code = load ptr, ptr %f
  %r = call i64 %code(ptr swiftself %f)
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@different(
; CHECK-NOT: icmp
; CHECK: ret
define double @different(ptr %f) {
  %code = load ptr, ptr %f
  %r = call double %code(ptr swiftself %f)
  ret double %r
}

; Once its own call has been guessed, @wrapper is a leaf among many targets.
@wrapper.value = constant { ptr } { ptr @wrapper }
@first.value = constant { ptr } { ptr @first }
@second.value = constant { ptr } { ptr @second }
@third.value = constant { ptr } { ptr @third }
declare i64 @opaque(ptr)

define i64 @wrapper(ptr %f) {
  %code = load ptr, ptr %f
  %r = call i64 %code(ptr swiftself %f)
  ret i64 %r
}
define i64 @first(ptr %p) {
  %r = call i64 @opaque(ptr %p)
  ret i64 %r
}
define i64 @second(ptr %p) {
  %r = call i64 @opaque(ptr %p)
  ret i64 %r
}
define i64 @third(ptr %p) {
  %r = call i64 @opaque(ptr %p)
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@many(
; CHECK: icmp eq ptr %code, @wrapper
; CHECK-NOT: @first
; CHECK: icmp eq ptr {{.*}}, @seven
define i64 @many(ptr %f, ptr %p) {
  %code = load ptr, ptr %f
  %r = call i64 %code(ptr %p, ptr swiftself %f)
  ret i64 %r
}
