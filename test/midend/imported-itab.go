// An inlined constructor from another package brings its itab, so the methods
// are called directly and nothing escapes.
// RUN: glassgo escape -O2 %s | FileCheck --implicit-check-not=escapes %s
package p

import "hash/fnv"

func Sum() uint32 {
	h := fnv.New32a()
	// CHECK: imported-itab.go:[[#@LINE+1]]:{{[0-9]+}}: make([]byte, 100) does not escape
	h.Write(make([]byte, 100))
	return h.Sum32()
}
