// Of two faults in one assignment, the same one panics as under gc.
// RUN: expect-output %s
// RUN: expect-output -O0 %s

package main

import "os"

func try(f func()) {
	defer func() { os.Stdout.WriteString(recover().(error).Error() + "\n") }()
	f()
}

var (
	x, y   []int
	i, j   = 1, 2
	record *struct{ n int }
	none   map[int]int
)

func main() {
	try(func() { x[i] = y[j] })
	try(func() { x[i] += y[j] })
	try(func() { x[i] /= len(y) })
	try(func() { record.n -= y[j] })
	try(func() { none[i] += y[j] })
}
