// Four sums at once give, to the bit and up to the same panic, what one at a
// time gives, even if rows are short or the result overlaps an operand.
// RUN: glassgo run %s | FileCheck %s
// RUN: glassgo ir %s | FileCheck %s --check-prefix=IR
package main

import (
	"fmt"
	"unsafe"
)

// A loop that calls this is not jammed, and so serves as the reference.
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

const size = 32

type state struct {
	cells [(size + 3) * size]float64
	a, c  []float64
	b     [][]float64
}

type loop func(s *state, n int)

// IR-LABEL: define {{.*}}@"main.rows[main.fast]"
// IR: jammed
func rows[P pace](s *state, n int) {
	for j := range n {
		sum := 0.0
		for k := range n {
			(*new(P)).turn()
			sum += s.a[k] * s.b[j][k]
		}
		s.c[j] = sum
	}
}

// IR-LABEL: define {{.*}}@"main.columns[main.fast]"
// IR: jammed
func columns[P pace](s *state, n int) {
	for j := 0; j < n; j++ {
		sum := s.c[j]
		for k := 0; k < n; k++ {
			(*new(P)).turn()
			sum -= s.a[k] * s.b[k][j]
		}
		s.c[j] = sum
	}
}

// IR-LABEL: define {{.*}}@"main.inPlace[main.fast]"
// IR: jammed
func inPlace[P pace](s *state, n int) {
	a, b, c := s.a, s.b, s.c
	for j := 0; j < n; j++ {
		for k := 0; k < n; k++ {
			(*new(P)).turn()
			c[j] += a[k] * b[k][j]
		}
	}
}

// IR-LABEL: define {{.*}}@"main.flat[main.fast]"
// IR: jammed
func flat[P pace](s *state, n int) {
	b := s.cells[2*size:]
	for j := n - 1; j >= 0; j-- {
		sum, product := 0.0, 1.0
		for k := n - 1; k >= 0; k-- {
			(*new(P)).turn()
			sum += s.a[k] * b[k*size+j]
			product *= b[k*size+j]
		}
		s.c[j] = sum + product
	}
}

// IR-LABEL: define {{.*}}@"main.total[main.fast]"
// IR: jammed
func total[P pace](s *state, n int) {
	all := 0.0
	for j, row := range s.b {
		sum := 0.0
		for _, v := range row {
			(*new(P)).turn()
			sum += v * v
		}
		all += sum
		s.c[j] = all
	}
}

// IR-LABEL: define {{.*}}@"main.integers[main.fast]"
// IR: jammed
func integers[P pace](s *state, n int) {
	for j := range n {
		sum := 0
		for k := range n {
			(*new(P)).turn()
			sum += k * int(99*s.b[k][j])
		}
		s.c[j] = float64(sum % 7)
	}
}

// Each sum starts from the one before.
//
// IR-LABEL: define {{.*}}@"main.chained[main.fast]"
// IR-NOT: jammed
// IR: {{^}}}
func chained[P pace](s *state, n int) {
	sum := 0.0
	for j := range n {
		for k := range n {
			(*new(P)).turn()
			sum += s.b[j][k]
		}
		s.c[j] = sum
	}
}

// A sum decides where to store.
//
// IR-LABEL: define {{.*}}@"main.scattered[main.fast]"
// IR-NOT: jammed
// IR: {{^}}}
func scattered[P pace](s *state, n int) {
	for j := range n {
		sum := 0.0
		for k := range n {
			(*new(P)).turn()
			sum += s.b[j][k]
		}
		s.c[int(sum)&7]++
	}
}

var seed uint64

func random(n int) int {
	seed = seed*6364136223846793005 + 1442695040888963407
	return int(seed>>33) % n
}

type outcome struct {
	bits    [len(state{}.cells)]uint64
	failure string
}

func try(run loop, trial uint64) (o outcome) {
	seed = trial
	s := new(state)
	for i := range s.cells {
		s.cells[i] = float64(random(2000))/999 - 1
	}
	s.a, s.c = s.cells[:size], s.cells[size:2*size]
	for j := range size {
		s.b = append(s.b, s.cells[(j+2)*size:][:size])
	}
	switch j := random(size); random(8) {
	case 0:
		s.c = s.cells[random(len(s.cells)-size):][:size]
	case 1:
		s.c = s.cells[j:][:size]
	case 2:
		s.c = s.c[:j]
	case 3:
		s.b[j] = s.b[j][:random(size)]
	case 4:
		s.b = s.b[:j]
	case 5:
		s.b[j] = s.cells[size-random(3):][:size]
	}
	defer func() {
		o = outcome{*(*[len(s.cells)]uint64)(unsafe.Pointer(&s.cells)), fmt.Sprint(recover())}
	}()
	run(s, size+1-random(12))
	return
}

func main() {
	loops := [][2]loop{
		{rows[fast], rows[slow]},
		{columns[fast], columns[slow]},
		{inPlace[fast], inPlace[slow]},
		{flat[fast], flat[slow]},
		{total[fast], total[slow]},
		{integers[fast], integers[slow]},
		{chained[fast], chained[slow]},
		{scattered[fast], scattered[slow]},
	}
	for i, pair := range loops {
		for trial := range uint64(2000) {
			if try(pair[0], trial) != try(pair[1], trial) {
				fmt.Println("loop", i, "differs in trial", trial)
				return
			}
		}
	}
	// CHECK: all alike
	fmt.Println("all alike")
}
