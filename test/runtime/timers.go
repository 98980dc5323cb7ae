// Timers fire in order, and one that is stopped or reset delivers nothing stale.
// RUN: env GOMAXPROCS=1 glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"math/rand/v2"
	"time"
)

func main() {
	start, early := time.Now(), make(chan bool)
	r := rand.New(rand.NewPCG(1, 4))
	for i := range 600 {
		delay := time.Duration(r.IntN(20)) * time.Millisecond
		t := time.AfterFunc(time.Hour, func() { early <- time.Since(start) < delay })
		if i%3 == 0 {
			defer t.Stop()
		} else {
			t.Reset(delay)
		}
	}
	count := 0
	for range 400 {
		if <-early {
			count++
		}
	}
	// CHECK: early: 0
	println("early:", count)

	t := time.NewTimer(time.Nanosecond)
	time.Sleep(time.Millisecond)
	// CHECK: unread: 0 0 true
	println("unread:", len(t.C), cap(t.C), t.Reset(time.Hour))
	select {
	case <-t.C:
		println("stale")
	default:
	}
	t.Reset(time.Millisecond)
	<-t.C
	// CHECK-NEXT: read: false
	println("read:", t.Stop())

	ticker := time.NewTicker(time.Millisecond)
	first, second := <-ticker.C, <-ticker.C
	// CHECK-NEXT: ticks: true
	println("ticks:", second.After(first))
}
