// The values that run-time panics carry, and the functions that raise them.
// Programs print these with %T and match their text, so both are gc's.

package runtime

import (
	"internal/abi"
	"internal/strconv"
	"unsafe"
)

// An Error is the value of a run-time panic.
type Error interface {
	error
	RuntimeError()
}

type plainError string

func (plainError) RuntimeError()   {}
func (e plainError) Error() string { return string(e) }

type errorString string

func (errorString) RuntimeError()   {}
func (e errorString) Error() string { return "runtime error: " + string(e) }

// Package math/bits panics with these two.
var (
	divideError   error = errorString("integer divide by zero")
	overflowError error = errorString("integer overflow")
)

func panicPlain(message string)   { panic(plainError(message)) }
func panicRuntime(message string) { panic(errorString(message)) }

func panicdivide()       { panic(divideError) }
func panicshift()        { panic(errorString("negative shift amount")) }
func panicmakeslicelen() { panic(errorString("makeslice: len out of range")) }
func panicmakeslicecap() { panic(errorString("makeslice: cap out of range")) }

func panicunsafeslice(p unsafe.Pointer, n int)  { panic(unsafeError("unsafe.Slice", p, n)) }
func panicunsafestring(p unsafe.Pointer, n int) { panic(unsafeError("unsafe.String", p, n)) }

func unsafeError(builtin errorString, p unsafe.Pointer, n int) errorString {
	if p == nil && n > 0 {
		return builtin + ": ptr is nil and len is not zero"
	}
	return builtin + ": len out of range"
}

func panicrangestate(state abi.RF_State) {
	const continued = "range function continued iteration after "
	switch state {
	case abi.RF_DONE:
		panic(errorString(continued + "function for loop body returned false"))
	case abi.RF_PANIC:
		panic(errorString(continued + "loop body panic"))
	case abi.RF_EXHAUSTED:
		panic(errorString(continued + "whole loop exit"))
	}
	panic(errorString("range function recovered a loop body panic and did not resume panicking"))
}

// panicwrap is called by the wrapper pkg.(*T).M, and words its message from
// that name.
func panicwrap() {
	pkg, rest := cut(wrapperName(), '(')
	receiver, method := cut(rest, ')')
	panic(plainError("value method " + pkg + receiver[1:] + method + " called using nil " + receiver + " pointer"))
}

func wrapperName() string

// A PanicNilError is what recover returns after panic(nil).
type PanicNilError struct {
	_ [0]*PanicNilError // No other package's struct converts to this one.
}

func (*PanicNilError) RuntimeError() {}
func (*PanicNilError) Error() string { return "panic called with nil argument" }

const badAddress = "invalid memory address or nil pointer dereference"

// An errorAddressString is a fault under debug.SetPanicOnFault.
type errorAddressString struct{ addr uintptr }

func (errorAddressString) RuntimeError()   {}
func (errorAddressString) Error() string   { return errorString(badAddress).Error() }
func (e errorAddressString) Addr() uintptr { return e.addr }

// Programs count frames to find where a panic began, so the failures that gc
// raises from two calls deep are raised from two calls deep here.

func panicmem() { sigpanic(0) }

func sigpanic(addr uintptr) {
	if addr != 0 {
		panic(errorAddressString{addr})
	}
	panic(errorString(badAddress))
}

func panicIndex(index, length int) { panicBounds64(index, length, 0) }
func panicBounds(x, y, kind int)   { panicBounds64(x, y, kind) }
func panicBounds64(x, y, kind int) { panic(boundsError{x, y, kind}) }

// A boundsError is a failed comparison of x with y, of the given BoundsKind.
type boundsError struct{ x, y, kind int }

func (boundsError) RuntimeError() {}

func (e boundsError) Error() string {
	const unsigned = 16
	x, y := strconv.Itoa(e.x), strconv.Itoa(e.y)
	length, capacity := " with length "+y, " with capacity "+y
	if e.kind&unsigned != 0 {
		x = strconv.FormatUint(uint64(e.x), 10)
	} else if e.x < 0 {
		y, length, capacity = "", "", ""
	}

	const slice = "slice bounds out of range "
	var text string
	switch abi.BoundsErrorCode(e.kind &^ unsigned) {
	case abi.BoundsIndex:
		text = "index out of range [" + x + "]" + length
	case abi.BoundsSliceAlen:
		text = slice + "[:" + x + "]" + length
	case abi.BoundsSliceAcap:
		text = slice + "[:" + x + "]" + capacity
	case abi.BoundsSliceB:
		text = slice + "[" + x + ":" + y + "]"
	case abi.BoundsSlice3Alen:
		text = slice + "[::" + x + "]" + length
	case abi.BoundsSlice3Acap:
		text = slice + "[::" + x + "]" + capacity
	case abi.BoundsSlice3B:
		text = slice + "[:" + x + ":" + y + "]"
	case abi.BoundsSlice3C:
		text = slice + "[" + x + ":" + y + ":]"
	case abi.BoundsConvert:
		text = "cannot convert slice" + length + " to array or pointer to array with length " + x
	}
	return errorString(text).Error()
}

// A TypeAssertionError explains why x.(T) failed.
type TypeAssertionError struct {
	static, have, want *abi.Type // static may be unknown; have is nil if x is
	missingMethod      string
}

func (*TypeAssertionError) RuntimeError() {}

func (e *TypeAssertionError) Error() string {
	const prefix = "interface conversion: "
	static, have, want := "interface", "nil", typeString(e.want)
	if e.static != nil {
		static = typeString(e.static)
	}
	if e.have != nil {
		have = typeString(e.have)
	}
	if e.missingMethod != "" {
		return prefix + have + " is not " + want + ": missing method " + e.missingMethod
	}
	text := prefix + static + " is " + have + ", not " + want
	switch {
	case have != want || e.have == nil:
		return text
	case typePackage(e.have) != typePackage(e.want):
		return text + " (types from different packages)"
	}
	return text + " (types from different scopes)"
}

func typeString(t *abi.Type) string
func typePackage(t *abi.Type) string

func panicdottypeE(have, want, static *abi.Type) {
	panic(&TypeAssertionError{static: static, have: have, want: want})
}

func panicMissingMethod(have, want *abi.Type, method string) {
	panic(&TypeAssertionError{have: have, want: want, missingMethod: method})
}

func panicUncomparable(t *abi.Type) {
	panic(errorString("comparing uncomparable type " + typeString(t)))
}

func panicUnhashable(t *abi.Type) {
	panic(errorString("hash of unhashable type " + typeString(t)))
}
