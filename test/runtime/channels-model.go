// Under any mix of sends, receives and selects, with and without buffers, every
// value arrives once, and one sender's values arrive on a channel in order.
// RUN: glassgo build -o %t %s
// RUN: env GOMAXPROCS=1 %t 2>&1 | FileCheck %s
// RUN: env GOMAXPROCS=4 GLASSGO_GCSTRESS=256 %t 2>&1 | FileCheck %s
package main

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

const senders, each = 6, 10000

type message struct {
	sender int
	number *int
}

func send(id int, c [3]chan message) {
	r := rand.New(rand.NewPCG(uint64(id), 2))
	for i := range each {
		m, a, b := message{id, &i}, c[r.IntN(3)], c[r.IntN(3)]
		if r.IntN(2) == 0 {
			select {
			case a <- m:
			default:
				b <- m
			}
			continue
		}
		for sent := false; !sent; {
			select {
			case a <- m:
				sent = true
			case b <- m:
				sent = true
			case <-time.After(time.Duration(r.IntN(50_000))):
			}
		}
	}
}

var seen [senders][each]atomic.Int32
var disordered atomic.Int32

func receive(c [3]chan message) {
	var next [3][senders]int
	for c != [3]chan message{} {
		var m message
		var from int
		select {
		case m = <-c[0]:
		case m = <-c[1]:
			from = 1
		case m = <-c[2]:
			from = 2
		}
		if m.number == nil {
			c[from] = nil
			continue
		}
		if *m.number < next[from][m.sender] {
			disordered.Add(1)
		}
		next[from][m.sender] = *m.number
		seen[m.sender][*m.number].Add(1)
	}
}

func main() {
	c := [3]chan message{make(chan message), make(chan message, 1), make(chan message, 7)}
	var sending, receiving sync.WaitGroup
	for id := range senders {
		sending.Go(func() { send(id, c) })
		receiving.Go(func() { receive(c) })
	}
	sending.Wait()
	for _, each := range c {
		close(each)
	}
	receiving.Wait()
	once := 0
	for id := range seen {
		for i := range seen[id] {
			if seen[id][i].Load() == 1 {
				once++
			}
		}
	}
	// CHECK: once: 60000 disordered: 0
	println("once:", once, "disordered:", disordered.Load())
}
