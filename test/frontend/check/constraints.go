// A constraint's terms are disjoint, and an argument must be among them.
// RUN: expect-errors check %s

package p

type (
	Celsius float64
	Empty   interface {
		int
		bool
	}
	Keyed interface{ comparable }

	_             interface{ int | ~int }       // ERROR "overlapping terms ~int and int"
	_             interface{ ~Celsius }         // ERROR "invalid use of ~ \(underlying type of Celsius is float64\)"
	_             interface{ ~error }           // ERROR "invalid use of ~ \(error is an interface\)"
	_             interface{ int | error }      // ERROR "cannot use error in union \(error contains methods\)"
	_             interface{ int | comparable } // ERROR "cannot use comparable in union"
	_             interface{ int | Keyed }      // ERROR "Keyed embeds comparable"
	_[P any]      interface{ P }                // ERROR "term cannot be a type parameter"
	_[P any]      interface{ ~P }               // ERROR "type in term ~P cannot be a type parameter"
	_[P any, Q P] int                           // ERROR "cannot use a type parameter as constraint"
	_[P any]      P                             // ERROR "cannot use a type parameter as RHS in type declaration"
	_[P any]      = P                           // ERROR "cannot use type parameter declared in alias declaration as RHS"
)

func exact[P float64 | int]() {}
func loose[P ~float64]()      {}
func key[P comparable]()      {}
func none[P Empty]()          {}
func narrowed[P interface {
	int | bool
	int
}]() {
}

var (
	_ = loose[Celsius]
	_ = key[error]
	_ = exact[Celsius] // ERROR "possibly missing ~ for float64 in float64 \| int"
	_ = exact[bool]    // ERROR "bool missing in float64 \| int"
	_ = narrowed[bool] // ERROR "mentions bool, but bool is not in the type set"
	_ = key[[]int]     // ERROR "\[\]int does not satisfy comparable"
	_ = none[int]      // ERROR "cannot satisfy Empty \(empty type set\)"
)
