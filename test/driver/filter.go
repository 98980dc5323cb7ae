// -f picks functions by a regular expression or by their very name. If none of
// the package's own matches, `asm` looks in what it would be linked with.
//
// RUN: glassgo asm -f 'Pu.h$' %s | FileCheck --implicit-check-not=Pop %s
// RUN: glassgo asm -f '(*Stack).Push' %s | FileCheck --implicit-check-not=Pop %s
// RUN: glassgo ir -f Push %s | FileCheck --implicit-check-not=Pop %s
// CHECK: "p.(*Stack).Push"
//
// RUN: glassgo asm -f 'runtime.growslice$' %s > %t.s
// RUN: FileCheck --input-file=%t.s --check-prefix=RUNTIME %s
// RUN: llvm-mc -filetype=obj -o %t.o %t.s
// RUNTIME: runtime.growslice:
// RUNTIME: callq memmove
//
// RUN: glassgo asm -f 'strings.Repeat$' %s | FileCheck --check-prefix=LIBRARY %s
// LIBRARY: strings.Repeat:
// LIBRARY: callq runtime.gopanic
//
// RUN: not glassgo asm -f Psuh %s 2>&1 | FileCheck --check-prefix=NONE %s
// RUN: not glassgo ir -f Psuh %s 2>&1 | FileCheck --check-prefix=NONE %s
// NONE:      no function matches -f Psuh
// NONE-NEXT: nearest: p.(*Stack).Push, p.(*Stack).Pop
//
// RUN: not glassgo asm -f 'Pop(' %s 2>&1 | FileCheck --check-prefix=BAD %s
// BAD:      -f Pop( is not a regular expression: parentheses not balanced
// BAD-NEXT: nearest: p.(*Stack).Pop
//
// RUN: not glassgo asm -f '(' %s 2>&1 | FileCheck --check-prefix=OPEN %s
// OPEN: -f ( is not a regular expression

package p

import _ "strings"

type Stack []int

func (s *Stack) Push(x int) { *s = append(*s, x) }
func (s *Stack) Pop()       { *s = (*s)[:len(*s)-1] }
