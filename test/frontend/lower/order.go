// Calls happen from left to right, and other operands are read after them.
// RUN: expect-output %s
// RUN: expect-output -O0 %s

package main

import "fmt"

type pair struct{ a, b int }

func (p pair) sum(n int) int { return p.a + p.b + n }

func bump(p *int) int { *p++; return *p }

func late() (int, int) {
	x := 1
	return x, bump(&x)
}

func main() {
	fmt.Println(late())
	x := 1
	fmt.Println(x, bump(&x), x+bump(&x), []int{x, bump(&x)}, pair{x, bump(&x)})

	s := []int{1, 2, 3}
	shrink := func() int { s = s[1:]; return 0 }
	fmt.Println(len(s), s[0], s[:1], shrink())

	m := map[int]int{0: 1}
	fmt.Println(m[0], func() int { m[0] = 2; return 0 }())

	p := pair{1, 2}
	fmt.Println(p.sum(bump(&p.a)), p, bump(&p.b))

	text := "a"
	text += func() string { text = "b"; return "c" }()
	fmt.Println(text, text+func() string { text = "d"; return "e" }())

	var boxed any = 1
	fmt.Println(boxed.(int), func() int { boxed = 2; return 0 }())

	b := []byte("abc")
	fmt.Println(string(b), []byte(text), func() int { b[0], text = 'x', "y"; return 0 }())

	fmt.Println(pair{x, 0}, x == 5, byte(x), x+0, bump(&x))

	i := 0
	s[i] = bump(&i)
	fmt.Println(s, i == 1 && true, bump(&i))
}
