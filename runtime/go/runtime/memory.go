// What programs can ask of the collector, and learn from it.

package runtime

import _ "unsafe" // for go:linkname

// GC collects garbage, and returns when that is done.
func GC()

// statistics is Statistics in memory/Collector.cpp.
type statistics struct {
	total, live                     struct{ objects, bytes uint64 }
	mapped, inUse, dirty, stacks    uint64
	nextCollection                  uint64
	collections, forced, totalPause uint64
	pauses, pauseEnds               [256]uint64
}

//go:noescape
func readStatistics(s *statistics)

// lastIndex is where the pause of the collection age before the latest is kept.
func (s *statistics) lastIndex(age uint64) uint64 {
	return (s.collections - 1 - age) % uint64(len(s.pauses))
}

// MemStats describes the heap. The fields for structures that this runtime does
// not have stay zero, and so does BySize.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees uint64

	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64

	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys                                       uint64

	NextGC, LastGC, PauseTotalNs uint64
	PauseNs, PauseEnd            [256]uint64
	NumGC, NumForcedGC           uint32
	GCCPUFraction                float64
	EnableGC, DebugGC            bool

	BySize [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

// ReadMemStats fills m.
func ReadMemStats(m *MemStats) {
	var s statistics
	readStatistics(&s)
	*m = MemStats{
		Alloc:        s.live.bytes,
		TotalAlloc:   s.total.bytes,
		Sys:          s.mapped,
		Mallocs:      s.total.objects,
		Frees:        s.total.objects - s.live.objects,
		HeapAlloc:    s.live.bytes,
		HeapSys:      s.mapped - s.stacks,
		HeapIdle:     s.mapped - s.inUse,
		HeapInuse:    s.inUse - s.stacks,
		HeapReleased: s.mapped - s.inUse - s.dirty,
		HeapObjects:  s.live.objects,
		StackInuse:   s.stacks,
		StackSys:     s.stacks,
		NextGC:       s.nextCollection,
		LastGC:       s.pauseEnds[s.lastIndex(0)],
		PauseTotalNs: s.totalPause,
		PauseNs:      s.pauses,
		PauseEnd:     s.pauseEnds,
		NumGC:        uint32(s.collections),
		NumForcedGC:  uint32(s.forced),
		EnableGC:     true,
	}
}

// readGCStats gives the pauses, latest first, then when each ended, then the
// last end, the number of collections and the total pause.
//
//go:linkname readGCStats runtime/debug.readGCStats
func readGCStats(out *[]uint64) {
	var s statistics
	readStatistics(&s)
	list := (*out)[:0]
	for _, series := range [...]*[256]uint64{&s.pauses, &s.pauseEnds} {
		for age := range min(s.collections, uint64(len(series))) {
			list = append(list, series[s.lastIndex(age)])
		}
	}
	*out = append(list, s.pauseEnds[s.lastIndex(0)], s.collections, s.totalPause)
}
