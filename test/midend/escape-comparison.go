// Comparing a string keeps nothing of it.
// RUN: glassgo escape -O0 %s | FileCheck %s --implicit-check-not=leaking
// RUN: glassgo escape %s | FileCheck %s --implicit-check-not=leaking
package p

// CHECK: a does not escape
// CHECK: b does not escape
func Compare(a, b string) bool { return a == b || a == "yes" || a < b }
