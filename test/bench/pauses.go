// Holds as many megabytes as its argument says in binary trees, replaces trees
// until three collections have run, and prints the longest pause in seconds.
package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
)

// A node takes 64 bytes, so a tree of this depth takes a megabyte.
const depth = 14

type node struct {
	left, right *node
	payload     [6]int
}

func build(depth int) *node {
	if depth == 0 {
		return nil
	}
	return &node{left: build(depth - 1), right: build(depth - 1)}
}

var forest []*node

func main() {
	megabytes, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	for range megabytes {
		forest = append(forest, build(depth))
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	for i, enough := 0, stats.NumGC+3; stats.NumGC < enough; i++ {
		forest[i%megabytes] = build(depth)
		runtime.ReadMemStats(&stats)
	}
	fmt.Println(float64(slices.Max(stats.PauseNs[:])) / 1e9)
}
