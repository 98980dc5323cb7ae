// A concatenation can return one of its parts, unless another is not empty.
// RUN: glassgo escape -O0 %s | FileCheck %s
package p

// CHECK: leaking param: a to result
// CHECK: leaking param: b to result
func Either(a, b string) string { return a + b }

// CHECK: a does not escape
func Quoted(a string) string { return "'" + a + "'" }
