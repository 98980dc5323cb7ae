// Methods belong to a defined type of this package, one to a name.
// RUN: expect-errors check %s

package p

type (
	T                   struct{ field int }
	Alias               = T
	Ptr                 *T
	G[A, B any]         struct{}
	Instance            = G[int, int]
	GenericAlias[A any] = G[A, A]
)

func (T) m()               {}
func (*Alias) m()          {} // ERROR "method T.m already declared at"
func (T) field()           {} // ERROR "field and method with the same name field"
func (int) m()             {} // ERROR "cannot define new methods on non-local type int"
func (Ptr) m()             {} // ERROR "invalid receiver type Ptr \(pointer or interface type\)"
func (Instance) a()        {} // ERROR "cannot define new methods on instantiated type G\[int, int\]"
func (GenericAlias[A]) b() {} // ERROR "cannot define new methods on generic alias type"
func (G[A]) c()            {} // ERROR "receiver declares 1 type parameter, but receiver base type declares 2"
func (G[A, *B]) d()        {} // ERROR "receiver type parameter \*B must be an identifier"
func (T[A]) e()            {} // ERROR "T is not a generic type"

func init(int)     {} // ERROR "func init must have no arguments and no return values"
func init[A any]() {} // ERROR "func init must have no type parameters"
func init()        // ERROR "func init must have a body"
func _[A any]()    // ERROR "generic function is missing function body"
