// MemStats counts allocations exactly, and GOGC and GOMEMLIMIT decide when to
// collect.
// RUN: glassgo build -o %t %s
// RUN: %t 2>&1 | FileCheck %s -DCOLLECTED=true
// RUN: env GOGC=off %t 2>&1 | FileCheck %s -DCOLLECTED=false
// RUN: env GOGC=off GOMEMLIMIT=20MiB %t 2>&1 | FileCheck %s -DCOLLECTED=true
// RUN: env GOMEMLIMIT=much not %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: fatal error: malformed GOMEMLIMIT
package main

import "runtime"

var sink [1000][3]any
var before, after runtime.MemStats

func main() {
	runtime.ReadMemStats(&before)
	for i := range sink {
		sink[i][0] = new([3]*int)
		sink[i][1] = new([1000]byte)
		sink[i][2] = new([40960]byte)
	}
	runtime.ReadMemStats(&after)
	// CHECK: objects: 3000 bytes: 42008000 collected: [[COLLECTED]]
	println("objects:", after.Mallocs-before.Mallocs, "bytes:", after.TotalAlloc-before.TotalAlloc,
		"collected:", after.NumGC > 0)
}
