// Package big's arithmetic agrees with the schoolbook's on bytes, for seeded
// numbers of every short length, in which carries often run a long way.
// RUN: glassgo build -o %t %s
// RUN: %t | FileCheck %s
// RUN: env GODEBUG=cpu.all=off %t | FileCheck %s
package main

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
)

var random = rand.New(rand.NewPCG(1, 2))

func word() big.Word {
	return []big.Word{0, ^big.Word(0), ^big.Word(0), big.Word(random.Uint64())}[random.IntN(4)]
}

func number(length int) *big.Int {
	words := make([]big.Word, length)
	for i := range words {
		words[i] = word()
	}
	return new(big.Int).SetBits(words)
}

func digits(x *big.Int) []byte {
	b := x.Bytes()
	slices.Reverse(b)
	return b
}

// multiplyAdd returns x*y + z.
func multiplyAdd(x, y, z *big.Int) *big.Int {
	a, b, c := digits(x), digits(y), digits(z)
	columns := make([]int, len(a)+len(b)+len(c)+1)
	for i := range c {
		columns[i] = int(c[i])
	}
	for i := range a {
		for j := range b {
			columns[i+j] += int(a[i]) * int(b[j])
		}
	}
	result, carry := make([]byte, len(columns)), 0
	for i, sum := range columns {
		result[len(result)-1-i], carry = byte(sum+carry), (sum+carry)>>8
	}
	return new(big.Int).SetBytes(result)
}

func main() {
	zero, one, failures := new(big.Int), big.NewInt(1), 0
	for i := range 2000 {
		x, y, shift := number(i%40), number(random.IntN(40)), random.IntN(200)
		check := func(what string, got, wanted *big.Int) {
			if got.Cmp(wanted) != 0 {
				failures++
				fmt.Printf("%s %x %x %d\n", what, x, y, shift)
			}
		}
		// Each result replaces an operand, and has room to do so in place.
		z := new(big.Int).SetBits(append(make([]big.Word, 0, 100), x.Bits()...))
		check("Add", z.Add(z, y), multiplyAdd(x, one, y))
		check("Sub", z.Sub(z, y), x)
		power := new(big.Int).SetBit(zero, shift, 1)
		check("Lsh", z.Lsh(z, uint(shift)), multiplyAdd(x, power, zero))
		check("Rsh", z.Rsh(z, uint(shift)), x)
		check("Mul", z.Mul(z, y), multiplyAdd(x, y, zero))

		a, b := uint64(word()), uint64(word())|1
		hi, lo := bits.Mul64(a, b)
		lo, carry := bits.Add64(lo, b-1, 0)
		if quotient, rest := bits.Div64(hi+carry, lo, b); quotient != a || rest != b-1 {
			failures++
			fmt.Println("Div64", a, b)
		}
	}
	fmt.Println("failures:", failures) // CHECK: failures: 0

	// CHECK: runtime error: integer divide by zero
	// CHECK: runtime error: integer overflow
	for divisor := range uint64(2) {
		func() {
			defer func() { fmt.Println(recover()) }()
			bits.Div64(1, 0, divisor)
		}()
	}
}
