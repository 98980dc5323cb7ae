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
; LIBRARY-NOT: icmp
define i64 @same(ptr %f) {
  %code = load ptr, ptr %f
  %r = call i64 %code(ptr swiftself %f)
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@different(
; CHECK-NOT: icmp
define double @different(ptr %f) {
  %code = load ptr, ptr %f
  %r = call double %code(ptr swiftself %f)
  ret double %r
}
