// The scheduler's API, and the library's hooks into the operating system that
// need no C++.

package runtime

import (
	"sync/atomic"
	"unsafe"
)

// NumGoroutine returns how many goroutines exist.
func NumGoroutine() int

// Gosched lets other goroutines run first.
func Gosched()

// LockOSThread gives the calling goroutine its thread for itself, until it has
// called UnlockOSThread as many times. If it exits before, so does the thread.
func LockOSThread()

// UnlockOSThread undoes one call of LockOSThread.
func UnlockOSThread()

//go:linkname pageSize syscall.Getpagesize
func pageSize() int { return 4096 }

//go:linkname beforeExit os.runtime_beforeExit
func beforeExit(status int) {}

//go:linkname beforeExec syscall.runtime_BeforeExec
func beforeExec() {}

//go:linkname afterExec syscall.runtime_AfterExec
func afterExec() {}

//go:linkname callC syscall.cgocaller
func callC(unsafe.Pointer, ...uintptr) uintptr { panic("cgo is not supported") }

// The caller falls back on the system call.
//
//go:linkname vgetrandom runtime.vgetrandom
func vgetrandom(p []byte, flags uint32) (n int, supported bool) { return -1, false }

//go:linkname loadAcquire internal/runtime/atomic.LoadAcquintptr
func loadAcquire(p *uintptr) uintptr { return atomic.LoadUintptr(p) }

//go:linkname storeRelease internal/runtime/atomic.StoreReluintptr
func storeRelease(p *uintptr, v uintptr) { atomic.StoreUintptr(p, v) }
