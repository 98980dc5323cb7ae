// runtime.StartTrace always fails, so there is never a trace to annotate.

package trace

func userTaskCreate(id, parent uint64, kind string) {}
func userTaskEnd(id uint64)                         {}
func userRegion(id, mode uint64, kind string)       {}
func userLog(id uint64, category, message string)   {}

func runtime_traceClockUnitsPerSecond() uint64 { return 1e9 }
func runtime_traceClockNow() uint64            { return 0 }
func runtime_traceAdvance(stop bool)           {}
func runtime_readTrace() []byte                { return nil }
