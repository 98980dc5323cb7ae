// Running out of memory or threads ends in Go's message. A program that needs
// little runs in 2 GB of address space, however many processors it has.
// RUN: glassgo build -o %t %s
// RUN: sh -c 'ulimit -v 2000000 && GOMAXPROCS=256 %t modest' 2>&1 | FileCheck --check-prefix=MODEST %s
// RUN: not sh -c 'ulimit -v 200000 && %t heap' 2>&1 | FileCheck --check-prefix=MEMORY %s
// RUN: not sh -c 'ulimit -v 200000 && %t stack' 2>&1 | FileCheck --check-prefix=MEMORY %s
// RUN: not sh -c 'ulimit -v 200000 && %t huge' 2>&1 | FileCheck --check-prefix=MEMORY %s
// RUN: not sh -c 'ulimit -v 200000 && %t threads' 2>&1 | FileCheck --check-prefix=REFUSED %s
// RUN: not %t limited 2>&1 | FileCheck --check-prefix=LIMITED %s
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// MEMORY: fatal error: runtime: out of memory
// MEMORY: goroutine 1 [running]:

type link struct {
	next *link
	pad  [100]int
}

var kept any

func recurse(f func(*link)) {
	var frame link
	recurse(f)
	f(frame.next)
}

func holdThreads(n int) {
	for range n {
		go func() {
			runtime.LockOSThread()
			time.Sleep(time.Hour)
		}()
	}
	time.Sleep(time.Minute)
}

func main() {
	switch os.Args[1] {
	case "modest":
		var all sync.WaitGroup
		for range 1000 {
			all.Go(func() {
				block := make([]byte, 100_000+len(os.Args))
				time.Sleep(time.Millisecond)
				runtime.KeepAlive(block)
			})
		}
		all.Wait()
		println("done") // MODEST: done
	case "heap":
		for last := new(link); ; kept = last {
			last = &link{next: last}
		}
	case "stack":
		recurse(func(l *link) { kept = l })
	case "huge":
		kept = make([]byte, 1<<40)
	case "threads":
		// Thread records and stacks share the limit, and either may be last.
		// REFUSED: fatal error: {{newosproc|runtime: out of memory}}
		holdThreads(2000)
	case "limited":
		// LIMITED: runtime: program exceeds 20-thread limit
		// LIMITED-NEXT: fatal error: thread exhaustion
		debug.SetMaxThreads(20)
		holdThreads(40)
	}
}
