package abi

// EscapeNonString makes what v points at escape, unless v is a string.
func EscapeNonString[T any](v T) {
	// The optimiser can decide this test, unlike one of the type's kind.
	if _, isString := any((*T)(nil)).(*string); !isString {
		Escape(v)
	}
}
