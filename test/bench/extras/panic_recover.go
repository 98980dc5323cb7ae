// Evaluates expressions with a parser that reports errors by panicking, as
// encoding/json and go/parser do. Half of the inputs are malformed or divide
// by zero, and every level of nesting has a deferred call.
package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
)

type syntaxError struct{ at int }

type parser struct {
	text      string
	at, depth int
}

func (p *parser) next() byte {
	if p.at == len(p.text) {
		panic(syntaxError{p.at})
	}
	p.at++
	return p.text[p.at-1]
}

func (p *parser) expression() int {
	p.depth++
	defer func() { p.depth-- }()
	switch c := p.next(); {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case c == '+':
		return p.expression() + p.expression()
	case c == '/':
		return p.expression() / p.expression()
	}
	panic(syntaxError{p.at})
}

var malformed, undefined int

func evaluate(text string) (value int) {
	p := parser{text: text}
	defer func() {
		switch problem := recover().(type) {
		case syntaxError:
			malformed++
			value = problem.at + p.depth
		case runtime.Error:
			undefined++
		}
	}()
	return p.expression()
}

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	inputs := make([]string, 1000)
	for i := range inputs {
		text := []byte("+")
		for range 12 {
			text = append(text, "++//0123456789?"[random.IntN(15)])
		}
		inputs[i] = string(text)
	}
	sum := 0
	for range 3000 {
		for _, text := range inputs {
			sum += evaluate(text)
		}
	}
	fmt.Println(sum, malformed, undefined)
}
