// A bubble has a clock of its own, which moves when all its goroutines are idle.
// RUN: rm -rf %t && mkdir %t && cp %s %t/bubble_test.go && cd %t
// RUN: glassgo test -c -o bubbles bubble_test.go
// RUN: ./bubbles -test.run Good | FileCheck %s
// RUN: not ./bubbles -test.run Stuck 2>&1 | FileCheck --check-prefix=STUCK %s
// RUN: not ./bubbles -test.run Leaked 2>&1 | FileCheck --check-prefix=LEAKED %s
package bubble

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestGoodClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fmt.Println(time.Now().UTC()) // CHECK: 2000-01-01 00:00:00 +0000 UTC
		start := time.Now()
		var sleepers sync.WaitGroup
		for _, days := range []time.Duration{3, 1, 2} {
			sleepers.Go(func() {
				time.Sleep(days * 24 * time.Hour)
				fmt.Print(time.Since(start), ";")
			})
		}
		sleepers.Wait()
		fmt.Println() // CHECK-NEXT: 24h0m0s;48h0m0s;72h0m0s;
	})
}

func TestGoodWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		for _, pause := range []time.Duration{time.Hour - 1, 1} {
			time.Sleep(pause)
			synctest.Wait()
			fmt.Println(ctx.Err())
		}
		// CHECK-NEXT: <nil>
		// CHECK-NEXT: context deadline exceeded
	})
}

// STUCK: panic: deadlock: all goroutines in bubble are blocked
func TestStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { <-make(chan int) })
}

// LEAKED: fatal error: send on synctest channel from outside bubble
func TestLeaked(t *testing.T) {
	var c chan int
	synctest.Test(t, func(t *testing.T) { c = make(chan int, 1) })
	c <- 1
}
