// What follows decides whether brackets hold a length or type parameters.
// RUN: glassgo check %s
package p

const N, M = 2, 3

type (
	Product          [N * M]int
	Called           [len([N]int{})]int
	Pointer[P *int,] struct{}
	Slice[P *[]int]  struct{}
	Union[P *int | ~int] struct{}
	Array[P [N]int]  struct{}
	Fields           struct {
		Slice[*[]int]
		N [N]int
	}
)

var _ [6]int = Product{}
var _ [2]int = Called{}
var _ = Fields{Slice: Slice[*[]int]{}, N: [2]int{}}
var _ Pointer[*int]
var _ Union[int]
var _ Array[[2]int]
var _ <-chan (<-chan int) = (<-chan <-chan int)(nil)
