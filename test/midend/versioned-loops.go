// A versioned loop does what the checked one does, up to the same panic, for
// any bounds, and even when its stores land on the slice headers that it reads.
// RUN: glassgo run %s | FileCheck %s
// RUN: glassgo ir -f main.rows %s | FileCheck %s --check-prefix=IR
package main

import (
	"fmt"
	"math"
	"unsafe"
)

// A loop that calls this is not versioned, and so serves as the reference.
//
//go:noinline
func opaque() { calls++ }

var calls int

type (
	fast struct{}
	slow struct{}
	pace interface{ turn() }
)

func (fast) turn() {}
func (slow) turn() { opaque() }

type state struct {
	rows  [2][]int
	cells [2][24]int
}

type loop func(s *state, lo, hi, k int)

// IR-LABEL: define {{.*}}@"main.rows[main.fast]"
// IR: store <4 x i64>
func rows[P pace](s *state, lo, hi, k int) {
	for j := lo; j < hi; j++ {
		(*new(P)).turn()
		s.rows[0][j] = s.rows[1][j+k] & 7
	}
}

func inclusive[P pace](s *state, lo, hi, k int) {
	for j := lo; j <= hi; j += 3 {
		(*new(P)).turn()
		s.rows[0][j-lo] = s.rows[1][j-lo] & 7
	}
}

func down[P pace](s *state, lo, hi, k int) {
	for j := hi; j >= lo; j-- {
		(*new(P)).turn()
		s.rows[0][j] = s.rows[1][k-j] & 7
	}
}

func unsigned[P pace](s *state, lo, hi, k int) {
	for j := uint(hi); j > uint(lo); j -= 2 {
		(*new(P)).turn()
		s.rows[0][j] = s.rows[1][j] & 7
	}
}

func strided[P pace](s *state, lo, hi, k int) {
	for j := lo; j != hi; j++ {
		(*new(P)).turn()
		s.rows[0][(j-lo)*k] = s.rows[1][j-lo] & 7
	}
}

func early[P pace](s *state, lo, hi, k int) {
	for j := lo; j < len(s.rows[1]); j++ {
		(*new(P)).turn()
		if s.rows[1][j] == hi {
			break
		}
		s.rows[0][j+k] = j & 7
	}
}

func reloaded[P pace](s *state, lo, hi, k int) {
	for j := lo; j < len(s.rows[1]); j++ {
		(*new(P)).turn()
		s.rows[0][k*len(s.rows[1])+j] = j & 7
	}
}

var seed uint64 = 1

func random(n int) int {
	seed = seed*6364136223846793005 + 1442695040888963407
	return int(seed>>33) % n
}

func bound() int {
	switch random(12) {
	case 0:
		return math.MaxInt - random(4)
	case 1:
		return math.MinInt + random(4)
	case 2:
		return 1<<62 + random(3)
	case 3, 4, 5, 6:
		return random(3)
	}
	return random(28) - 2
}

type outcome struct {
	cells   [2][24]int
	length  int
	failure string
}

func try(run loop, shape, lo, hi, k int) (o outcome) {
	s := new(state)
	for i := range s.cells[1] {
		s.cells[1][i] = i*5 + 3
	}
	s.rows = [2][]int{s.cells[0][:shape], s.cells[1][:]}
	switch shape {
	case 0: // The first row is the second one's length and capacity.
		s.rows[0] = (*[3]int)(unsafe.Pointer(&s.rows[1]))[1:]
	case 1:
		s.rows[0] = s.cells[1][1:]
	}
	defer func() { o = outcome{s.cells, len(s.rows[1]), fmt.Sprint(recover())} }()
	run(s, lo, hi, k)
	return
}

func main() {
	loops := [][2]loop{
		{rows[fast], rows[slow]},
		{inclusive[fast], inclusive[slow]},
		{down[fast], down[slow]},
		{unsigned[fast], unsigned[slow]},
		{strided[fast], strided[slow]},
		{early[fast], early[slow]},
		{reloaded[fast], reloaded[slow]},
	}
	for i, pair := range loops {
		for range 5000 {
			shape, lo, hi, k := min(random(40), 24), bound(), bound(), bound()
			got, want := try(pair[0], shape, lo, hi, k), try(pair[1], shape, lo, hi, k)
			if got != want {
				fmt.Println("loop", i, "with", shape, lo, hi, k, "gave", got, "not", want)
				return
			}
		}
	}
	// CHECK: all alike
	fmt.Println("all alike")
}
