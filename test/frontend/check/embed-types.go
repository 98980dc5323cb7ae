// Besides embed.FS, a string or a slice of bytes can embed a file, and only one.
// RUN: expect-errors check %s

package p

import _ "embed"

//go:embed embed-types.go directives.go
var text string // ERROR "invalid go:embed: multiple files for type string"

//go:embed embed-types.go
var number int // ERROR "go:embed cannot apply to var of type int"
