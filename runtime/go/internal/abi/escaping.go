package abi

// EscapeNonString makes what v points at escape, unless v is a string.
func EscapeNonString[T any](v T) {
	if TypeFor[T]().Kind() != String {
		Escape(v)
	}
}
