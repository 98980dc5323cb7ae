; Each allocation gets a verdict, and one on the heap gets its reason.
; RUN: glassgo-opt -O0 -explain %s | sort | FileCheck %s --match-full-lines

@global = global ptr null
declare ptr @runtime.newobject(ptr)
declare ptr @runtime.makeslice(ptr, i64, i64)
declare void @runtime.chansend1(ptr, ptr)
declare void @unknown(ptr)
declare void @promises(ptr) "go.noescape"

; CHECK: a.bodiless: x: heap; passed to unknown
; CHECK-NEXT: a.bodiless: y: stack
define void @a.bodiless() {
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) #1
  call void @unknown(ptr %x)
  call void @promises(ptr %y)
  ret void
}

; CHECK-NEXT: b.chain: x: heap; stored in y; returned
; CHECK-NEXT: b.chain: y: heap; returned
define ptr @b.chain() {
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) #1
  store ptr %x, ptr %y
  ret ptr %y
}

; CHECK-NEXT: c.sent: x: heap; sent on a channel
; CHECK-NEXT: c.sent: y: stack
define void @c.sent(ptr %c) {
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) #1
  store ptr %x, ptr %y
  call void @runtime.chansend1(ptr %c, ptr %y)
  ret void
}

; CHECK-NEXT: d.sizes: s: heap; size not constant
; CHECK-NEXT: d.sizes: s: heap; too large for the stack
; CHECK-NEXT: d.sizes: s: stack
define void @d.sizes(i64 %n) {
  call ptr @runtime.makeslice(ptr null, i64 %n, i64 %n) #2
  call ptr @runtime.makeslice(ptr null, i64 %n, i64 8193) #2
  call ptr @runtime.makeslice(ptr null, i64 %n, i64 8192) #2
  ret void
}

; CHECK-NEXT: e.carried: x: heap; outlives its loop iteration
; CHECK-NEXT: e.carried: y: stack
define void @e.carried(i1 %again) {
entry:
  br label %loop
loop:
  %previous = phi ptr [null, %entry], [%x, %loop]
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) #1
  br i1 %again, label %loop, label %done
done:
  %last = phi ptr [%y, %loop]
  ret void
}

; CHECK-NEXT: f.variables: x: heap; outlives its loop iteration
; CHECK-NEXT: f.variables: y: stack
define void @f.variables(i1 %again) {
entry:
  %outer = alloca ptr
  %inner = alloca ptr
  store ptr null, ptr %outer
  br label %loop
loop:
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) #1
  store ptr %x, ptr %outer
  store ptr %y, ptr %inner
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Calling a closure does not leak it, but its code may leak what it captured.
; CHECK-NEXT: g.closure: x: heap; leaked by code
; CHECK-NEXT: g.closure: y: stack
define void @g.closure() {
  %x = call ptr @runtime.newobject(ptr null) #0
  %y = call ptr @runtime.newobject(ptr null) "go.variable"="y" "go.size"="16"
  store ptr @code, ptr %y
  %capture = getelementptr i8, ptr %y, i64 8
  store ptr %x, ptr %capture
  %code = load ptr, ptr %y
  call ptr %code(ptr swiftself %y)
  ret void
}

define ptr @code(ptr swiftself %closure) {
  %capture = getelementptr i8, ptr %closure, i64 8
  %x = load ptr, ptr %capture
  ret ptr %x
}

attributes #0 = { "go.variable"="x" "go.size"="8" }
attributes #1 = { "go.variable"="y" "go.size"="8" }
attributes #2 = { "go.expression"="s" "go.size"="8" }
