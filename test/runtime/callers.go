// Callers lists the calls that the program wrote, and no wrapper.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"reflect"
	"runtime"
)

type inner struct{}
type outer struct{ *inner }

// CHECK: runtime.Callers
// CHECK-NEXT: main.inner.list [[#@LINE+3]]
func (inner) list() {
	var pcs [10]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		println(frame.Function, frame.Line)
	}
}

func callerLine() int {
	_, _, line, _ := runtime.Caller(1)
	return line
}

var lister interface{ list() } = outer{new(inner)}

func main() {
	// CHECK-NEXT: main.main [[#@LINE+3]]
	// CHECK-NEXT: runtime.main
	// CHECK-NEXT: runtime.goexit
	lister.list()
	println(callerLine()) // CHECK-NEXT: [[#@LINE]]

	// CHECK-NEXT: main.callerLine
	println(runtime.FuncForPC(reflect.ValueOf(callerLine).Pointer()).Name())
}
