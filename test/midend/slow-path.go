// A slow path that is kept out of line stays there, so the fast path inlines.
// RUN: glassgo ir -f p.Count %s | FileCheck %s
package p

import "sync"

// CHECK: cmpxchg
// CHECK: atomicrmw add
// CHECK: call {{.*}}unlockSlow
func Count(lock *sync.Mutex, n *int) {
	lock.Lock()
	*n++
	lock.Unlock()
}
