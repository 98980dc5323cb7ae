// reflect spells types as it does under gc.
// RUN: expect-output %s

package main

import (
	"fmt"
	"io"
	"io/fs"
	"unsafe"
)

type (
	Box[T any] struct{ item T }
	Plain      int
	hidden     int
	Alias      = int
)

func local[T any]() any {
	type inner struct{}
	return inner{}
}

func main() {
	for _, v := range []any{
		struct{}{},
		struct {
			a, B int `key:"value"`
		}{},
		struct {
			Plain
			*hidden
			io.Reader
		}{},
		struct{ int }{},
		struct{ error }{},
		struct{ Alias }{},
		struct{ Box[int] }{},
		new(interface {
			z()
			io.Closer
		}),
		new(any),
		make(chan (<-chan int)),
		make(chan<- chan rune),
		func(string, ...byte) (n int, err error) { return },
		map[[2]bool]unsafe.Pointer{},
		Box[fs.FileMode]{},
		Box[Box[struct{ x any }]]{},
		local[[]Plain](),
	} {
		fmt.Printf("%T\n", v)
	}
}
