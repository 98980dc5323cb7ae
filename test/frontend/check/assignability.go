// A value that does not fit is refused with the reason.
// RUN: expect-errors check %s

package p

import "go/ast"

type (
	Runner  interface{ Run(int) }
	Pointer struct{}
	Wrong   struct{}
	Lower   struct{}
	Field   struct{ Run func(int) }
	Both    struct {
		Pointer
		Wrong
	}
	Node struct{ ast.Node }
)

func (*Pointer) Run(int)      {}
func (Wrong) Run(name string) {}
func (Lower) run(int)         {}
func (Node) exprNode()        {}

var (
	_ Runner     = &Pointer{}
	_ Runner     = 1           // ERROR "int does not implement Runner \(missing method Run\)"
	_ Runner     = Pointer{}   // ERROR "method Run has pointer receiver"
	_ Runner     = Wrong{}     // ERROR "wrong type for method Run\)\n\t\thave Run\(string\)\n\t\twant Run\(int\)"
	_ Runner     = Lower{}     // ERROR "missing method Run\)\n\t\thave run\(int\)"
	_ Runner     = Field{}     // ERROR "Field.Run is a field, not a method"
	_ Runner     = Both{}      // ERROR "ambiguous selector Both.Run"
	_ Runner     = new(Runner) // ERROR "type \*Runner is pointer to interface"
	_ ast.Expr   = Node{}      // ERROR "unexported method exprNode"
	_ *Pointer   = Runner(nil) // ERROR "need type assertion"
	_ <-chan int = make(chan int)
	_ chan int   = make(<-chan int) // ERROR "cannot use make"
	_ int        = nil              // ERROR "cannot use nil as int value in variable declaration"
	_            = nil              // ERROR "use of untyped nil in variable declaration"
)

func _[P []int | []byte](p P) {
	p = []int{}     // ERROR "cannot assign \[\]int to \[\]byte \(in P\)"
	var _ []int = p // ERROR "cannot assign \[\]byte \(in P\) to \[\]int"
}

func _() {
	type Wrong struct{}
	var _ interface{ Join(Wrong) } = Field{} // ERROR "\(wrong type for method Join\)$"
}

func (Field) Join(Wrong) {}
