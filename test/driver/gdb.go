// gdb stops at a line, and shows the stack and the variables as Go has them.
// RUN: glassgo build -O0 -o %t %s
// RUN: gdb -q -batch -nx -iex 'add-auto-load-safe-path '%t -ex 'break gdb.go:32' -ex run -ex bt \
// RUN:   -ex 'info args' -ex 'info locals' -ex 'p p.y' -ex 'p shared' -ex 'p main.total' \
// RUN:   -ex "p &'runtime.zerobase'" %t 2>&1 | FileCheck %s
// RUN: llvm-objdump -S --disassemble-symbols=main.show %t | FileCheck %s --check-prefix=OBJDUMP

package main

type point struct{ x, y int }

func (p point) Error() string { return "point" }

var (
	total = 7
	kept  *int
)

func show(p point, name string) {
	numbers := append(make([]int, 0, 4), 1, 2)
	ages := map[string]int{"ann": 30}
	queue := make(chan int, 3)
	queue <- 5
	var failure error = p
	var boxed, nothing any = &p, nil
	shared := 9
	kept = &shared
	{
		hidden := 1
		total += hidden
	}
	println(name, len(numbers), len(ages), failure, boxed, nothing)
}

func main() { show(point{3, 4}, "hello") }

// CHECK:     #0 main.show {{.*}}gdb.go:32
// CHECK:     #1 {{.*}} main.main {{.*}}gdb.go:35
// CHECK:     p = {x = 3, y = 4}
// CHECK:     name = "hello"
// CHECK-DAG: numbers = []int len 2 cap 4 = {1, 2}
// CHECK-DAG: ages = map[string]int len 1 = {["ann"] = 30}
// CHECK-DAG: queue = chan int len 1 cap 3 = {5}
// CHECK-DAG: failure = error(main.point) {x = 3, y = 4}
// CHECK-DAG: boxed = interface {}(*main.point) 0x
// CHECK-DAG: nothing = interface {} nil
// CHECK-NOT: hidden
// CHECK:     $1 = 4
// CHECK:     $2 = 9
// CHECK:     $3 = 8
// CHECK:     $4 = {{.*}}<runtime{{.}}zerobase

// OBJDUMP: <main.show>:
// OBJDUMP: queue <- 5
