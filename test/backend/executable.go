// A program is static, holds only what it reaches, and has DWARF for its own
// packages, with which a debugger can unwind.
//
// RUN: glassgo build -O0 -o %t %s
// RUN: llvm-readelf --file-header --segments --symbols %t \
// RUN:   | FileCheck --implicit-check-not=INTERP --implicit-check-not=main.unreached %s
// CHECK: Type: EXEC
// CHECK: GNU_STACK {{.*}} RW 0x0
// CHECK: main.reached
//
// RUN: llvm-dwarfdump --verify --debug-line %t
// RUN: llvm-dwarfdump --debug-info --debug-frame %t \
// RUN:   | FileCheck --check-prefix=DWARF --implicit-check-not=DW_TAG_compile_unit %s
// DWARF: DW_TAG_compile_unit
// DWARF: DW_AT_name ("main.reached")
// DWARF: FDE

package main

func reached()   {}
func unreached() {}

func main() { reached() }
