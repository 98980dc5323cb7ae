// A select picks at random among its ready cases, and among its waiting cases on
// one channel. A count this far from the middle has a chance below 1e-30.
// RUN: env GOMAXPROCS=1 glassgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

func isFair(capacity int) bool {
	const n = 1000
	c := make(chan int, capacity*n)
	go func() {
		for range n {
			select {
			case c <- 0:
			case c <- 1:
			}
		}
	}()
	ones := 0
	for range n {
		runtime.Gosched()
		ones += <-c
	}
	return 300 < ones && ones < 700
}

// CHECK: waiting: true ready: true
func main() { println("waiting:", isFair(0), "ready:", isFair(1)) }
