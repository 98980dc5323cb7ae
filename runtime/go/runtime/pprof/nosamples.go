// The runtime takes no samples. The goroutine profile is real; the others are
// well formed and empty.

package pprof

import (
	"internal/profilerecord"
	"runtime"
	"unsafe"
)

// readProfile gives the record that opens a CPU profile, and ends it.
func readProfile() (data []uint64, tags []unsafe.Pointer, eof bool) {
	const words, time, hertz = 3, 0, 100
	return []uint64{words, time, hertz}, []unsafe.Pointer{nil}, true
}

func pprof_goroutineProfileWithLabels(p []profilerecord.StackRecord, _ []unsafe.Pointer) (int, bool) {
	records := make([]runtime.StackRecord, len(p))
	n, ok := runtime.GoroutineProfile(records)
	for i := range min(n, len(p)) {
		p[i].Stack = records[i].Stack()
	}
	return n, ok
}

func pprof_goroutineLeakProfileWithLabels([]profilerecord.StackRecord, []unsafe.Pointer) (int, bool) {
	return 0, true
}

func pprof_memProfileInternal([]profilerecord.MemProfileRecord, bool) (int, bool) { return 0, true }
func pprof_blockProfileInternal([]profilerecord.BlockProfileRecord) (int, bool)   { return 0, true }
func pprof_mutexProfileInternal([]profilerecord.BlockProfileRecord) (int, bool)   { return 0, true }
func pprof_threadCreateInternal([]profilerecord.StackRecord) (int, bool)          { return 0, true }

func pprof_cyclesPerSecond() int64                { return 1e9 }
func pprof_fpunwindExpand(dst, src []uintptr) int { return copy(dst, src) }
func pprof_makeProfStack() []uintptr              { return make([]uintptr, 128) }

func runtime_FrameStartLine(*runtime.Frame) int              { return 0 }
func runtime_FrameSymbolName(f *runtime.Frame) string        { return f.Function }
func runtime_expandFinalInlineFrame(pcs []uintptr) []uintptr { return pcs }
func runtime_setProfLabel(unsafe.Pointer)                    {}
func runtime_getProfLabel() unsafe.Pointer                   { return nil }
func runtime_goroutineleakcount() int                        { return 0 }
func runtime_goroutineLeakGC()                               {}
