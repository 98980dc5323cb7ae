// A declaration may name itself, but not contain or need itself.
// RUN: expect-errors check %s

package p

import (
	"database/sql"
	"unsafe"
)

type (
	Node                  struct{ next *Node }
	Box[T any]            struct{ item T }
	Ref[T any]            struct{ item *T }
	Nested                Box[Box[int]]
	Tree                  struct{ children Ref[Tree] }
	Ordered[T Ordered[T]] interface{ Less(T) bool }

	Self         struct{ self Self }      // ERROR "invalid recursive type: Self refers to itself"
	Boxed        struct{ box Box[Boxed] } // ERROR "invalid recursive type Boxed\n.*Boxed refers to Box"
	Ping         [1]Pong                  // ERROR "invalid recursive type Ping\n.*Ping refers to Pong\n.*Pong refers to Ping"
	Pong         Ping
	Sized        [unsafe.Sizeof(Sized{})]int // ERROR "invalid recursive type: Sized"
	Alias        = []Alias                   // ERROR "invalid recursive type: Alias"
	Grows[T any] struct {
		more Grows[[]T] // ERROR "invalid recursive type: Grows"
	}
)

type Nullable sql.Null[Nullable] // ERROR "Nullable refers to sql.Null\n"

const size = unsafe.Sizeof(Buffer{}) // ERROR "invalid cycle in declaration of size"
type Buffer [size]byte

var loop = loop           // ERROR "initialization cycle: loop refers to itself"
var indirect int = read() // ERROR "initialization cycle for indirect\n.*indirect refers to read"

func read() int { return indirect }
