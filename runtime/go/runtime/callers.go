// Looking at the call stack. A program counter from this file stands for one
// Go call, even an inlined one: see runtime/builtin/Frames.h.

package runtime

import (
	"internal/abi"
	"unsafe"
)

// Callers fills pcs with the goroutine's calls, innermost first, and returns
// their number. It omits skip of them, of which the first is Callers itself.
func Callers(skip int, pcs []uintptr) int { return callers(skip, pcs) }

// Caller describes one call. With skip 0, that is the call of Caller.
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	var pcs [1]uintptr
	if callers(skip+1, pcs[:]) == 0 {
		return 0, "", 0, false
	}
	var at place
	locate(pcs[0]-1, &at)
	return pcs[0] - 1, at.root + at.file, at.line, true
}

//go:noescape
func callers(skip int, pcs []uintptr) int

// goexit never runs. It stands at the bottom of every list of callers, where
// programs expect a function of this name.
func goexit() {}

func goexitPC() uintptr { return abi.FuncPCABIInternal(goexit) + 1 }

// A place is what the frame table knows of a program counter.
type place struct {
	function   string
	root, file string // the path is the two together
	line       int
	entry      uintptr
	inlined    bool
}

//go:noescape
func locate(pc uintptr, at *place) bool

// A Frame describes one call. Func is nil if the call was inlined.
type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

// Frames turns the result of Callers into Frame values.
type Frames struct{ pcs []uintptr }

func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether there is another after it.
func (f *Frames) Next() (frame Frame, more bool) {
	for len(f.pcs) > 0 {
		pc := f.pcs[0] - 1
		var at place
		if locate(pc, &at) {
			if frame.PC != 0 {
				return frame, true
			}
			frame = Frame{pc, nil, at.function, at.root + at.file, at.line, at.entry}
			if !at.inlined {
				frame.Func = &Func{at.function, at.entry}
			}
		}
		f.pcs = f.pcs[1:]
	}
	return frame, false
}

// A Func is a function of the running program.
type Func struct {
	name  string
	entry uintptr
}

// FuncForPC returns the innermost function at pc, or nil.
func FuncForPC(pc uintptr) *Func {
	var at place
	if !locate(pc, &at) {
		return nil
	}
	return &Func{at.function, at.entry}
}

func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return f.name
}

func (f *Func) Entry() uintptr { return f.entry }

func (f *Func) FileLine(pc uintptr) (file string, line int) {
	at := place{file: "?"}
	locate(pc, &at)
	return at.root + at.file, at.line
}

// Stack writes the goroutine's traceback to buf, and those of the others if all
// is set. It returns the number of bytes written.
//
//go:noescape
func Stack(buf []byte, all bool) int

// A StackRecord holds the calls of one goroutine, up to the first zero.
type StackRecord struct{ Stack0 [32]uintptr }

func (r *StackRecord) Stack() []uintptr { return beforeZero(r.Stack0[:]) }

func beforeZero(pcs []uintptr) []uintptr {
	n := 0
	for n < len(pcs) && pcs[n] != 0 {
		n++
	}
	return pcs[:n]
}

// GoroutineProfile returns the number of goroutines, and whether p had room for
// a record of each.
func GoroutineProfile(p []StackRecord) (n int, ok bool) {
	n = recordStacks(p)
	return n, n <= len(p)
}

//go:noescape
func recordStacks(p []StackRecord) int

// There are no calls into C.

func NumCgoCall() int64 { return 0 }

func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {}
