// A float that is out of an integer type's range converts as under gc.
// RUN: expect-output %s
// RUN: expect-output -O0 %s

package main

import (
	"fmt"
	"math"
)

//go:noinline
func show[F float32 | float64](f F) {
	fmt.Println(f, int8(f), int16(f), int32(f), int64(f), uint8(f), uint16(f), uint32(f), uint64(f))
}

func main() {
	for _, f := range []float64{-1.5, 300.7, -70000, 3e9, -3e9, 1e19, -1e19, 1e30, math.Inf(1), math.Inf(-1), math.NaN()} {
		show(f)
		show(float32(f))
	}
}
