// What the library's own tests ask of the runtime.

package runtime

import _ "unsafe"

var haveHighResSleep = true

func nanotime() int64

// awaitCleanups reports whether all that are due ran within timeout nanoseconds.
//
//go:linkname awaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func awaitCleanups(timeout int64) bool {
	for start := nanotime(); !cleanupsAreDone(); Gosched() {
		if nanotime()-start > timeout {
			return false
		}
	}
	return true
}

//go:linkname awaitCleanupsForSync sync_test.runtime_blockUntilEmptyCleanupQueue
func awaitCleanupsForSync(timeout int64) bool { return awaitCleanups(timeout) }
