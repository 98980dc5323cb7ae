// GODEBUG reaches the runtime, at the start and when the program sets it.
// RUN: env GODEBUG=x=1,panicnil=1 glassgo run %s 2>&1 | FileCheck %s
package main

import "os"

func recoversNil() (isNil bool) {
	defer func() { isNil = recover() == nil }()
	panic(nil)
}

func main() {
	println(recoversNil()) // CHECK: true
	os.Unsetenv("GODEBUG")
	println(recoversNil()) // CHECK-NEXT: false
}
