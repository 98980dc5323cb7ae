package abi

// EscapeNonString is an intrinsic in gc, which spares v's strings. Letting them
// escape too is safe.
func EscapeNonString[T any](v T) { Escape(v) }
