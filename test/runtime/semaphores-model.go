// Goroutines that wait on many mutexes, and on a condition, all get their turn.
// RUN: env GOMAXPROCS=4 glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"math/rand/v2"
	"runtime"
	"sync"
)

func main() {
	var counters [500]struct {
		sync.Mutex
		n int
	}
	var wg sync.WaitGroup
	turn, changed := 0, sync.NewCond(new(sync.Mutex))
	for id := range 2000 {
		wg.Go(func() {
			r := rand.New(rand.NewPCG(uint64(id), 3))
			for range 20 {
				c := &counters[r.IntN(len(counters))]
				c.Lock()
				n := c.n
				runtime.Gosched()
				c.n = n + 1
				c.Unlock()
			}
			changed.L.Lock()
			defer changed.L.Unlock()
			for turn < id/100*100 {
				changed.Wait()
			}
			if turn++; turn%100 == 0 {
				changed.Broadcast()
			}
		})
	}
	wg.Wait()
	total := 0
	for i := range counters {
		total += counters[i].n
	}
	// CHECK: total: 40000 turns: 2000
	println("total:", total, "turns:", turn)
}
