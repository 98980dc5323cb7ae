// SIGQUIT ends a program with a traceback.
// RUN: not glassgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"syscall"
	"time"
)

// CHECK: SIGQUIT: quit
// CHECK: main.main()
func main() {
	syscall.Kill(syscall.Getpid(), syscall.SIGQUIT)
	time.Sleep(time.Minute)
}
