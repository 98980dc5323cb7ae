// A variable that would be left empty is an error instead.
// RUN: expect-errors check %s
package p

import _ "embed"

//go:embed embed.go // ERROR "go:embed is not supported"
var text string
