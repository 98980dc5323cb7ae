// Type arguments come from typed arguments, then constraints, then constants.
// RUN: expect-errors check %s

package p

type List[E any] []E
type Ints []int
type Counter int

func (*Counter) Set(int) {}

func same[P any](a, b P) P                     { return a }
func first[S ~[]E, E any](s S) E               { return s[0] }
func apply[A, B any](f func(A) B, a A) B       { return f(a) }
func identity[P any](p P) P                    { return p }
func zero[P any]() (p P)                       { return }
func head[E any]([]E)                          {}
func pair[A, B any](A, []B)                    {}
func receive[E any](interface{ Set(E) }) (e E) { return }
func build[T any, P interface {
	*T
	Set(int)
}]() (t T) {
	return
}

func swap[A, B any](a A, b B) (B, A) {
	a, b = swap(b, a)
	return b, a
}

var (
	_ float64       = same(1, 2.5)
	_ *Ints         = new(same([]int{}, Ints{}))
	_ int           = first(Ints{})
	_ string        = apply(identity, "")
	_ int           = receive(new(Counter))
	_ Counter       = build[Counter]()
	_ func(int) int = identity

	_                = zero()                // ERROR "in call to zero, cannot infer P"
	_                = same(1, "")           // ERROR "mismatched types untyped int and untyped string \(cannot infer P\)"
	_                = same(int8(1), int(1)) // ERROR "type int of int\(1\) does not match inferred type int8 for P"
	_                = first(Counter(0))     // ERROR "S \(type Counter\) does not satisfy ~\[\]E"
	_ func(int) bool = identity              // ERROR "inferred type func\(p int\) int for func\(p P\) P does not match"
	_                = identity              // ERROR "cannot use generic function identity without instantiation"
	_                = identity[int, int]    // ERROR "got 2 type arguments but want 1"
	_                = List(nil)             // ERROR "cannot use generic type List without instantiation"
	_ List                                   // ERROR "cannot use generic type List\[E any\] without instantiation"
	_ List[int, int]                         // ERROR "too many type arguments for type List: have 2, want 1"
	_ Ints[int]                              // ERROR "Ints is not a generic type"
)

func _(c Counter) {
	head(c)    // ERROR "type Counter of c does not match \[\]E \(cannot infer E\)"
	pair(c, c) // ERROR "type Counter of c does not match \[\]B$"
}
