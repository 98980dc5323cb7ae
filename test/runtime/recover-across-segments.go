// A recovery returns to a frame many stack segments below the panic.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

func dive(depth int) int {
	if depth == 0 {
		panic(1)
	}
	return dive(depth-1) ^ depth
}

func survive(depth int) (n int) {
	defer func() { n = recover().(int) }()
	return dive(depth)
}

// CHECK: 6000
func main() {
	const goroutines = 2000 // More than get a large first segment.
	start, results := make(chan bool), make(chan int)
	for i := range goroutines {
		go func() {
			<-start
			results <- survive(i) + survive(3000) + survive(0)
		}()
	}
	close(start)
	total := 0
	for range goroutines {
		total += <-results
	}
	println(total)
}
