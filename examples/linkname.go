// //go:linkname binds a name here to any symbol in the program. That is how
// time.Sleep, which has no body, reaches timeSleep in the C++ runtime.
//
//	glassgo asm -f main.main examples/linkname.go
package main

import (
	"fmt"
	_ "unsafe"
)

//go:linkname sleep runtime.timeSleep
func sleep(nanoseconds int64)

//go:linkname now runtime.nanotime
func now() int64

func main() {
	start := now()
	sleep(10e6)
	fmt.Println("slept for 10 ms or more:", now()-start >= 10e6)
}
