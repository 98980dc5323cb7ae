; An interface call tests for the types whose method is worth inlining.
; RUN: glassgo-opt %s | FileCheck %s

@"go:itab.Leaf,Node" = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @leaf]
@"go:itab.Left,Node" = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @branch]
@"go:itab.Right,Node" = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @branch]
@"go:itab.Up,Node" = constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @branch]
declare i64 @opaque()

define i64 @leaf(ptr %self) {
  ret i64 7
}

define i64 @branch(ptr %self) {
  %r = call i64 @opaque()
  ret i64 %r
}

; CHECK-LABEL: define {{.*}}@eval(
; CHECK: icmp eq ptr %tab, @"go:itab.Leaf,Node"
; CHECK-NOT: go:itab
; CHECK: call i64 %code(ptr %data)
; CHECK: phi i64 {{.*}}[ 7,
define i64 @eval(ptr %tab, ptr %data) {
  %slot = getelementptr inbounds i8, ptr %tab, i64 24
  %code = load ptr, ptr %slot, !go.method !{!"Node", !"Eval"}
  %r = call i64 %code(ptr %data)
  ret i64 %r
}

; Refused: no type is known to implement this interface.
; CHECK-LABEL: define {{.*}}@other(
; CHECK-NOT: icmp
define i64 @other(ptr %tab, ptr %data) {
  %slot = getelementptr inbounds i8, ptr %tab, i64 24
  %code = load ptr, ptr %slot, !go.method !{!"Other", !"Eval"}
  %r = call i64 %code(ptr %data)
  ret i64 %r
}
