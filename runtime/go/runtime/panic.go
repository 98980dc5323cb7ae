// The ends of a panic that are Go: the frames that tracebacks show, and the text
// of its value. The mechanism is in runtime/builtin/Panic.cpp.

package runtime

import (
	"internal/abi"
	"internal/strconv"
	"unsafe"
)

func gopanic(value any) {
	if value == nil && godebugValue("panicnil") != "1" {
		value = new(PanicNilError)
	}
	unwind(value, false)
}

// Goexit runs the goroutine's deferred calls and ends it.
func Goexit() { unwind(nil, true) }

func unwind(value any, exiting bool)

// panicText is how an unrecovered panic shows its value.
func panicText(value any) string {
	defer func() {
		const failed = "panic while printing panic value: "
		switch r := recover().(type) {
		case nil:
		case string:
			fatal(failed + r)
		default:
			fatal(failed + "type " + typeString(abi.TypeOf(r)))
		}
	}()
	switch v := value.(type) {
	case nil:
		return "nil"
	case error:
		return v.Error()
	case interface{ String() string }:
		return v.String()
	}

	boxed := (*abi.EmptyInterface)(unsafe.Pointer(&value))
	name, kind := typeString(boxed.Type), boxed.Type.Kind()
	text, basic := basicText(boxed.Type, boxed.Data)
	switch {
	case !basic:
		return "(" + name + ") 0x" + strconv.FormatUint(uint64(uintptr(boxed.Data)), 16)
	case name == kind.String():
		return text
	case kind == abi.String:
		return name + `("` + text + `")`
	case kind == abi.Complex64 || kind == abi.Complex128:
		return name + text
	}
	return name + "(" + text + ")"
}

// basicText formats the value at p as print does, if it is of a basic kind.
func basicText(t *abi.Type, p unsafe.Pointer) (string, bool) {
	switch kind := t.Kind(); {
	case kind == abi.Bool && *(*bool)(p):
		return "true", true
	case kind == abi.Bool:
		return "false", true
	case kind <= abi.Uintptr:
		var n uint64
		copy((*[8]byte)(unsafe.Pointer(&n))[:], unsafe.Slice((*byte)(p), t.Size()))
		if kind >= abi.Uint {
			return strconv.FormatUint(n, 10), true
		}
		unused := 64 - 8*t.Size()
		return strconv.FormatInt(int64(n)<<unused>>unused, 10), true
	case kind == abi.Float32:
		return strconv.FormatFloat(float64(*(*float32)(p)), 'g', -1, 32), true
	case kind == abi.Float64:
		return strconv.FormatFloat(*(*float64)(p), 'g', -1, 64), true
	case kind == abi.Complex64:
		return strconv.FormatComplex(complex128(*(*complex64)(p)), 'g', -1, 64), true
	case kind == abi.Complex128:
		return strconv.FormatComplex(*(*complex128)(p), 'g', -1, 128), true
	case kind == abi.String:
		return *(*string)(p), true
	}
	return "", false
}

// print shows these four kinds as strconv does.

func printfloat32(v float32) { printstring(strconv.FormatFloat(float64(v), 'g', -1, 32)) }
func printfloat64(v float64) { printstring(strconv.FormatFloat(v, 'g', -1, 64)) }

func printcomplex64(v complex64)   { printstring(strconv.FormatComplex(complex128(v), 'g', -1, 64)) }
func printcomplex128(v complex128) { printstring(strconv.FormatComplex(v, 'g', -1, 128)) }

//go:noescape
func printstring(s string)

// fatal ends the program with a message and a traceback. Nothing recovers it.
func fatal(message string)
