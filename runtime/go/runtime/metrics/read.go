package metrics

import "runtime"

// Read knows the metrics that follow from MemStats and the scheduler's counts.
// Any other has KindBad, as an unknown name does.
func Read(samples []Sample) {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	known := map[string]uint64{
		"/gc/cycles/automatic:gc-cycles":      uint64(m.NumGC - m.NumForcedGC),
		"/gc/cycles/forced:gc-cycles":         uint64(m.NumForcedGC),
		"/gc/cycles/total:gc-cycles":          uint64(m.NumGC),
		"/gc/heap/allocs:bytes":               m.TotalAlloc,
		"/gc/heap/allocs:objects":             m.Mallocs,
		"/gc/heap/frees:bytes":                m.TotalAlloc - m.HeapAlloc,
		"/gc/heap/frees:objects":              m.Frees,
		"/gc/heap/goal:bytes":                 m.NextGC,
		"/gc/heap/objects:objects":            m.HeapObjects,
		"/memory/classes/heap/free:bytes":     m.HeapIdle - m.HeapReleased,
		"/memory/classes/heap/objects:bytes":  m.HeapAlloc,
		"/memory/classes/heap/released:bytes": m.HeapReleased,
		"/memory/classes/heap/stacks:bytes":   m.StackInuse,
		"/memory/classes/total:bytes":         m.Sys,
		"/sched/gomaxprocs:threads":           uint64(runtime.GOMAXPROCS(0)),
		"/sched/goroutines:goroutines":        uint64(runtime.NumGoroutine()),
	}
	for i := range samples {
		samples[i].Value = Value{}
		if n, ok := known[samples[i].Name]; ok {
			samples[i].Value = Value{kind: KindUint64, scalar: n}
		}
	}
}
