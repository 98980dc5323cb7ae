// KeepAlive keeps what an object points at, though the object is on the stack
// and nothing reads it.
// RUN: glassgo run %s | FileCheck %s
// RUN: glassgo escape %s | FileCheck %s --check-prefix=ESCAPE
package main

import (
	"fmt"
	"runtime"
	"weak"
)

type holder struct{ held *[8]int }

func main() {
	held := new([8]int)
	watch := weak.Make(held)
	// ESCAPE: &holder{{.*}} does not escape
	h := &holder{held}
	runtime.GC()
	// CHECK: alive: true
	fmt.Println("alive:", watch.Value() != nil)
	runtime.KeepAlive(h)
}
