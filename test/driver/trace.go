// The runtime narrates the program's own operations, and not the library's.
// RUN: glassgo run --trace=slice %s 2>&1 | FileCheck %s --check-prefix=SLICE --implicit-check-not=.go:
// RUN: glassgo run -O0 --trace=slice %s 2>&1 | FileCheck %s --check-prefix=SLICE --implicit-check-not=.go:
// RUN: glassgo run --trace=alloc %s 2>&1 | FileCheck %s --check-prefix=ALLOC
// RUN: glassgo run --trace=map %s 2>&1 | FileCheck %s --check-prefix=MAP
// RUN: env GOMAXPROCS=1 glassgo run --trace=chan,map %s 2>&1 | FileCheck %s --check-prefix=CHAN
// RUN: glassgo run %s 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not=.go:
// RUN: not glassgo run --trace=maps %s 2>&1 | FileCheck %s --check-prefix=TYPO
//
// OFF: done
// TYPO: --trace must be alloc or slice or map or chan

package main

import "slices"

var (
	kept any
	word = "hi"
)

func grow() {
	// SLICE: trace.go:[[@LINE+1]] makeslice []int len 4 cap 4
	s := make([]int, 4)
	// SLICE: trace.go:[[@LINE+1]] growslice []int len 4->5 cap 4->8
	kept = [2][]int{s, append(s, 1)}
	kept = slices.Clone(s)
}

func allocate() {
	// ALLOC-NOT: stays
	stays := 1
	// ALLOC: trace.go:[[@LINE+1]] newobject leaves: 24 bytes
	leaves := [3]int{*&stays}
	kept = &leaves
	// ALLOC-NEXT: trace.go:[[@LINE+1]] concatstring2 word + "!": 8 bytes
	word = word + "!"
}

func fill() {
	// MAP: trace.go:[[@LINE+1]] makemap map[int]bool hint 0 buckets 1
	m := map[int]bool{}
	for i := range 200 {
		// MAP: trace.go:[[@LINE+5]] hashGrow map[int]bool count 9 buckets 1->2
		// MAP-NEXT: evacuate map[int]bool old buckets 0-0 of 1
		// MAP: hashGrow map[int]bool count 105 buckets 16->32
		// MAP-NEXT: evacuate map[int]bool old buckets 0-7 of 16
		// MAP: evacuate map[int]bool old buckets 8-15 of 16
		m[i] = true
	}
}

func talk() {
	// CHAN: trace.go:[[@LINE+1]] makechan chan string cap 0
	c := make(chan string)
	go func() { c <- "hello"; close(c) }()
	// CHAN-NEXT: trace.go:[[@LINE+4]] goroutine 1 parks: chan receive
	// CHAN-NEXT: trace.go:[[@LINE-2]] goroutine [[#OTHER:]] send chan string len 0 cap 0
	// CHAN-NEXT: trace.go:[[@LINE-3]] goroutine [[#OTHER]] close chan string
	// CHAN-NEXT: trace.go:[[@LINE+1]] goroutine 1 wakes: receive chan string len 0 cap 0
	<-c
	// CHAN-NEXT: trace.go:[[@LINE+1]] goroutine 1 select receive chan string
	select {
	case <-c:
	default:
	}
}

func main() {
	grow()
	allocate()
	fill()
	talk()
	println("done")
}
