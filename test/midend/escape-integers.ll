; In optimised code a pointer may be copied as an integer, and still escapes.
; RUN: glassgo-opt -step=reescape %s | FileCheck %s

@global = global i64 0
declare ptr @runtime.newobject(ptr)

; CHECK-LABEL: @copied(
; CHECK: %x = call ptr @runtime.newobject
; CHECK-NOT: @runtime.newobject
define void @copied() {
  %x = call ptr @runtime.newobject(ptr null) "go.variable"="x" "go.size"="8"
  %y = call ptr @runtime.newobject(ptr null) "go.variable"="y" "go.size"="8"
  store ptr %x, ptr %y
  %word = load i64, ptr %y
  store i64 %word, ptr @global
  ret void
}
