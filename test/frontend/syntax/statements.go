// The parser finds its feet again after each broken statement.
// RUN: expect-errors check %s
package p

func _() {
	if x = 1 { // ERROR "cannot use assignment x = 1 as value"
	}
	if { // ERROR "missing condition in if statement"
	}
	for var i = 0; ; { // ERROR "var declaration not allowed in for initializer"
	}
	for ; ; i := 0 { // ERROR "cannot declare in post statement of for loop"
	}
	a, b // ERROR "unexpected newline, expected := or = or comma"
	a b  // ERROR "unexpected name b at end of statement"
	defer (f()) // ERROR "expression in defer must not be parenthesized"
	_ = s[1::3] // ERROR "middle index required in 3-index slice"
	_ = (T){}   // ERROR "cannot parenthesize type in composite literal"
	_ = []int{1, 2 // ERROR "unexpected newline in composite literal; possibly missing comma or }"
	}
	switch {
	x: // ERROR "unexpected name x, expected case or default or }"
	}
	if x {
	} else return // ERROR "else must be followed by if or statement block"
}
