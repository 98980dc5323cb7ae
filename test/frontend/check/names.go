// A name must be declared once, and used as what it is.
// RUN: expect-errors check %s

package main

import (
	"fmt"
	. "io"
	"math/bits" // ERROR "math/bits. imported and not used"
	init "os"   // ERROR "cannot import package as init"
	"sort"
	text "strings" // ERROR "strings. imported as text and not used"
)

var sort int // ERROR "sort already declared through import of package sort"
var EOF int  // ERROR "EOF already declared through dot-import of package io"
var main int // ERROR "cannot declare main - must be func"
var _ Reader
var _ error = EOF

var twice int

func twice() {} // ERROR "twice redeclared in this block\n.*LINE-2.*: other declaration"

func _(n int) {
	_ = nowhere        // ERROR "undefined: nowhere$"
	_ = _              // ERROR "cannot use _ as value or type"
	_ = fmt            // ERROR "use of package fmt not in selector"
	_ = iota           // ERROR "cannot use iota outside constant declaration"
	_ = fmt.Shout      // ERROR "undefined: fmt.Shout$"
	_ = fmt.println    // ERROR "undefined: fmt.println \(but have Println\)"
	_ = fmt.newPrinter // ERROR "name newPrinter not exported by package fmt"
	_ = sort.Ints
	var _ n           // ERROR "n \(parameter\) is not a type"
	var _ fmt.Println // ERROR "fmt.Println \(value of type func.*\) is not a type"
	var _ n.x         // ERROR "n.x is not a type"
	_ = new(1 + 2)
	_ = make(1 + 2) // ERROR "1 \+ 2 is not a type"
}
