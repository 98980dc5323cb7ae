// A locked goroutine keeps its thread across waits and coroutines, and shares it
// with no other.
// RUN: env GOMAXPROCS=2 glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
)

func threads(yield func(int) bool) {
	for yield(syscall.Gettid()) {
	}
}

func main() {
	var owners sync.Map
	var wrong atomic.Int32
	var wg sync.WaitGroup
	token := make(chan bool, 1)
	for id := range 20 {
		wg.Go(func() {
			runtime.LockOSThread() // The thread ends with the goroutine.
			own := syscall.Gettid()
			if _, taken := owners.LoadOrStore(own, id); taken {
				wrong.Add(1)
			}
			next, stop := iter.Pull(threads)
			defer stop()
			for range 20 {
				token <- true
				runtime.Gosched()
				<-token
				if thread, _ := next(); thread != own || syscall.Gettid() != own {
					wrong.Add(1)
				}
			}
		})
	}
	wg.Wait()
	// CHECK: wrong: 0
	println("wrong:", wrong.Load())
}
