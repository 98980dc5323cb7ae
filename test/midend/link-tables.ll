; A type's entry in the linker's table stays only if something else needs the type.
; RUN: glassgo-opt -O0 %s | FileCheck %s --implicit-check-not=dead
; RUN: glassgo-opt -O2 %s | FileCheck %s --implicit-check-not=dead

$live = comdat any
$dead = comdat any
@live = linkonce_odr constant i64 1, comdat
@dead = linkonce_odr constant ptr @dead.method, comdat
; CHECK: @live.link = private constant i32 ptrtoint (ptr @live to i32), section "go_typelinks", comdat($live)
@live.link = private constant i32 ptrtoint (ptr @live to i32), section "go_typelinks", comdat($live), !associated !{ptr @live}
@dead.link = private constant i32 ptrtoint (ptr @dead to i32), section "go_typelinks", comdat($dead), !associated !{ptr @dead}
@llvm.compiler.used = appending global [2 x ptr] [ptr @live.link, ptr @dead.link], section "llvm.metadata"

define linkonce_odr void @dead.method() {
  ret void
}

define ptr @p.use() {
  ret ptr @live
}
