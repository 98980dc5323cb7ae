// Recursion five million deep works on a large first stack and on a small one,
// with arguments of every sort passed from segment to segment.
// RUN: glassgo run %s 2>&1 | FileCheck %s
// RUN: glassgo run -O0 %s 2>&1 | FileCheck %s
package main

//go:noinline
func descend(n, a, b, c, d, e, f, g, h int, x float64) (int, float64) {
	if n == 0 {
		return a + b + c + d + e + f + g + h, x
	}
	sum, y := descend(n-1, b, c, d, e, f, g, h, a+1, x+0.5)
	return sum + 1, y
}

func report(who string) {
	sum, x := descend(5_000_000, 1, 2, 3, 4, 5, 6, 7, 8, 0)
	println(who, sum, int(x))
}

func main() {
	// CHECK: main 10000036 2500000
	report("main")

	parked := make(chan bool)
	for range 200 {
		go func() { parked <- true; select {} }()
		<-parked
	}
	// CHECK: late 10000036 2500000
	go func() { report("late"); parked <- true }()
	<-parked
}
