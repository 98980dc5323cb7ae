// Digits of e by binary splitting, digits of pi by a spigot, and a modular
// power: long multiplication, many short operations, and Montgomery's method.
package main

import (
	"fmt"
	"math/big"
)

// series returns p and q such that p/q is the sum of a!/k! for a < k <= b.
func series(a, b int64) (p, q *big.Int) {
	if b-a == 1 {
		return big.NewInt(1), big.NewInt(b)
	}
	p, q = series(a, (a+b)/2)
	p2, q2 := series((a+b)/2, b)
	return p.Add(p.Mul(p, q2), p2), q.Mul(q, q2)
}

func digitsOfE(terms, digits int64) string {
	p, q := series(0, terms)
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
	return p.Quo(p.Mul(p, scale), q).String()
}

func digitsOfPi(count int) (digits []byte) {
	numerator, sum, denominator := big.NewInt(1), big.NewInt(0), big.NewInt(1)
	var scratch big.Int
	digitAt := func(x int64) int64 {
		scratch.Mul(numerator, big.NewInt(x))
		return scratch.Quo(scratch.Add(&scratch, sum), denominator).Int64()
	}
	for k := int64(1); len(digits) < count; k++ {
		sum.Mul(sum.Add(sum, scratch.Lsh(numerator, 1)), big.NewInt(2*k+1))
		denominator.Mul(denominator, big.NewInt(2*k+1))
		numerator.Mul(numerator, big.NewInt(k))
		if digit := digitAt(3); digit == digitAt(4) {
			digits = append(digits, '0'+byte(digit))
			sum.Sub(sum, scratch.Mul(denominator, big.NewInt(digit)))
			sum.Mul(sum, big.NewInt(10))
			numerator.Mul(numerator, big.NewInt(10))
		}
	}
	return digits
}

func main() {
	e := digitsOfE(80000, 350000)
	modulus, _ := new(big.Int).SetString(e[:600]+"1", 10)
	power := big.NewInt(3)
	for range 100 {
		power.Exp(power, modulus, modulus)
	}
	fmt.Println(e[len(e)-20:], string(digitsOfPi(6000)[5980:]), power.Uint64())
}
