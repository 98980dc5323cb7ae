// With a body here, this is inlined into every Get and Put of a Pool.

package sync

import "sync/atomic"

func runtime_LoadAcquintptr(p *uintptr) uintptr { return atomic.LoadUintptr(p) }
