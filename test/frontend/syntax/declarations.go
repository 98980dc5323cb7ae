// The parser finds its feet again after each broken declaration.
// RUN: expect-errors check %s
package p

x := 1 // ERROR "non-declaration statement outside function body"

var y := 1 // ERROR "unexpected :=, expected ="

import "os" // ERROR "imports must appear before other declarations"

type A // ERROR "unexpected newline in type declaration"
type B struct{ c chan } // ERROR "missing channel element type"
type C struct{ (A) } // ERROR "cannot parenthesize embedded type"
type D interface{ m[T any]() } // ERROR "interface method must have no type parameters"

func f(a int, b)       // ERROR "missing parameter type"
func g(a int, []int)   // ERROR "missing parameter name"
func h[T]()            // ERROR "missing type constraint"
func i[]()             // ERROR "empty type parameter list"
func j(...int, string) // ERROR "can only use ... with final parameter"
func k() (...int)      // ERROR "invalid use of ..."
func () l()            // ERROR "method has no receiver"
func (a, b A) m()      // ERROR "method has multiple receivers"
func (A) n[T any]()    // ERROR "method must have no type parameters"

func o()
{ // ERROR "unexpected semicolon or newline before {"
}
