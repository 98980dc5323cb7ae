// A thread that has been running alone locks channels without a fence. Others
// that wake and use the same channel must still find each value exactly once.
// RUN: glassgo build -o %t %s
// RUN: env GOMAXPROCS=2 %t 2>&1 | FileCheck %s
// RUN: env GOMAXPROCS=8 %t 2>&1 | FileCheck %s
package main

import (
	"sync"
	"sync/atomic"
	"time"
)

const tokens, visits = 64, 60

func main() {
	pool := make(chan int, tokens)
	for i := range tokens {
		pool <- i
	}
	var holders [tokens]int32
	borrow := func() {
		token := <-pool
		if holders[token]++; holders[token] != 1 {
			panic("two goroutines hold one token")
		}
		holders[token]--
		pool <- token
	}

	// These two keep switching on one thread, which becomes the favourite.
	var isOver atomic.Bool
	var all sync.WaitGroup
	baton := make(chan bool)
	all.Go(func() {
		for range baton {
			borrow()
		}
	})
	all.Go(func() {
		for !isOver.Load() {
			for range 20 {
				borrow()
			}
			baton <- true
		}
		close(baton)
	})
	for range visits {
		time.Sleep(2 * time.Millisecond)
		for range 5000 {
			borrow()
		}
	}
	isOver.Store(true)
	all.Wait()

	close(pool)
	var seen uint64
	for token := range pool {
		seen ^= 1 << token
	}
	// CHECK: each once: true
	println("each once:", seen == 1<<tokens-1)
}
