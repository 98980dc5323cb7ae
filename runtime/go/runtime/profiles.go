// The runtime neither samples nor traces. The rates can be set, every profile is
// empty, and a trace cannot be started.

package runtime

var MemProfileRate int = 512 * 1024

type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr
}

func (r *MemProfileRecord) InUseBytes() int64   { return r.AllocBytes - r.FreeBytes }
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }
func (r *MemProfileRecord) Stack() []uintptr    { return beforeZero(r.Stack0[:]) }

type BlockProfileRecord struct {
	Count  int64
	Cycles int64
	StackRecord
}

func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) { return 0, true }
func BlockProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func MutexProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func ThreadCreateProfile(p []StackRecord) (n int, ok bool)             { return 0, true }

func CPUProfile() []byte { panic("CPUProfile no longer available") }

func SetCPUProfileRate(hz int)     {}
func SetBlockProfileRate(rate int) {}

var mutexProfileFraction int

// SetMutexProfileFraction returns the previous rate. A negative one only reads.
func SetMutexProfileFraction(rate int) int {
	previous := mutexProfileFraction
	if rate >= 0 {
		mutexProfileFraction = rate
	}
	return previous
}

func StartTrace() error { return plainError("execution tracing is not supported by glassgo") }
func StopTrace()        {}
func ReadTrace() []byte { return nil }
