// Counts solutions to n-queens, graph colouring and knight's tours by backtracking.
package main

import (
	"fmt"
	"math/rand"
	"slices"
)

// queens calls visit with each placement of n non-attacking queens.
func queens(n int, visit func(columns []int)) {
	columns := make([]int, 0, n)
	used := make([]bool, n)
	rising := make([]bool, 2*n)
	falling := make([]bool, 2*n)
	mark := func(row, col int, taken bool) {
		used[col], rising[row+col], falling[row-col+n] = taken, taken, taken
	}
	var place func(row int)
	place = func(row int) {
		if row == n {
			visit(columns)
			return
		}
		for col := range n {
			if used[col] || rising[row+col] || falling[row-col+n] {
				continue
			}
			mark(row, col, true)
			columns = append(columns, col)
			place(row + 1)
			columns = columns[:row]
			mark(row, col, false)
		}
	}
	place(0)
}

// Graph lists the neighbours of each vertex.
type Graph [][]int

func randomGraph(rng *rand.Rand, n int) Graph {
	g := make(Graph, n)
	for v := 1; v < n; v++ {
		for range 3 {
			if w := rng.Intn(v); !slices.Contains(g[v], w) {
				g[v] = append(g[v], w)
				g[w] = append(g[w], v)
			}
		}
	}
	return g
}

func (g Graph) colourings(k int) int {
	colour := make([]int, len(g))
	var count func(v int) int
	count = func(v int) int {
		if v == len(g) {
			return 1
		}
		total := 0
		for c := 1; c <= k; c++ {
			if slices.ContainsFunc(g[v], func(w int) bool { return colour[w] == c }) {
				continue
			}
			colour[v] = c
			total += count(v + 1)
			colour[v] = 0
		}
		return total
	}
	return count(0)
}

type Square struct{ row, col int }

var jumps = []Square{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

type Tour struct {
	size    int
	visited []bool
}

func (t *Tour) free(s Square) bool {
	return s.row >= 0 && s.row < t.size && s.col >= 0 && s.col < t.size &&
		!t.visited[s.row*t.size+s.col]
}

func (t *Tour) count(from Square, length int) int {
	if length == len(t.visited) {
		return 1
	}
	t.visited[from.row*t.size+from.col] = true
	total := 0
	for _, j := range jumps {
		if next := (Square{from.row + j.row, from.col + j.col}); t.free(next) {
			total += t.count(next, length+1)
		}
	}
	t.visited[from.row*t.size+from.col] = false
	return total
}

func main() {
	solutions := 0
	var checksum uint32
	for n := 4; n <= 12; n++ {
		queens(n, func(columns []int) {
			solutions++
			for _, c := range columns {
				checksum = checksum*33 + uint32(c)
			}
		})
	}
	fmt.Println("queens", solutions, checksum)

	rng := rand.New(rand.NewSource(5))
	colourings := 0
	for range 12 {
		colourings += randomGraph(rng, 22).colourings(4)
	}
	fmt.Println("colourings", colourings)

	tour := Tour{size: 5, visited: make([]bool, 25)}
	for _, start := range []Square{{0, 0}, {0, 2}, {1, 1}, {2, 2}} {
		fmt.Println("tours from", start, tour.count(start, 1))
	}
}
