// The packages that reach into the runtime link, and give sensible answers.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"io"
	"os"
	"runtime/metrics"
	"runtime/pprof"
	"runtime/trace"
	"unique"
)

func main() {
	fmt.Printf("%x\n", crc32.ChecksumIEEE([]byte("123456789"))) // CHECK: cbf43926

	type pair struct {
		n int
		s string
	}
	a, b, seed := pair{1, "12"}, pair{1, fmt.Sprint(12)}, maphash.MakeSeed()
	// CHECK-NEXT: true true
	fmt.Println(unique.Make(a) == unique.Make(b), maphash.Comparable(seed, a) == maphash.Comparable(seed, b))

	samples := []metrics.Sample{{Name: "/sched/goroutines:goroutines"}, {Name: "/none:none"}}
	metrics.Read(samples)
	fmt.Println(samples[0].Value.Uint64(), samples[1].Value.Kind() == metrics.KindBad) // CHECK-NEXT: 1 true

	// CHECK-NEXT: goroutine profile: total 1
	// CHECK: main.main+0x{{.*}}library-hooks.go:[[#@LINE+1]]
	pprof.Lookup("goroutine").WriteTo(os.Stdout, 1)

	var profile bytes.Buffer
	err := pprof.StartCPUProfile(&profile)
	pprof.StopCPUProfile()
	fmt.Println(err, profile.Len() > 0, pprof.WriteHeapProfile(io.Discard)) // CHECK: <nil> true <nil>
	fmt.Println(trace.Start(io.Discard))                                    // CHECK-NEXT: not supported
}
