// A line directive renames the positions after it.
// RUN: not glassgo check %s 2>&1 | FileCheck %s
package p

// CHECK: grammar.y:10: exponent has no digits
//line grammar.y:10
const _ = 1e

// CHECK: grammar.y:20:7: exponent has no digits
const _ = /*line :20:5*/1e

// CHECK: invalid line number: 0
//line a.go:0
