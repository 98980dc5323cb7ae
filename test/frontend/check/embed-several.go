// A string or a slice of bytes can embed only one file.
// RUN: expect-errors check %s

package p

import _ "embed"

//go:embed embed-several.go directives.go
var text string // ERROR "invalid go:embed: multiple files for type string"
