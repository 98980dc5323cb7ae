// syscall.AllThreadsSyscall reaches every thread: running, blocked or idle.
// RUN: env GOMAXPROCS=3 glassgo run %s | FileCheck %s
package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

func main() {
	locked := make(chan bool)
	for _, wait := range []func(){
		func() { time.Sleep(time.Hour) },
		func() { syscall.Pause() },
		func() {},
	} {
		go func() {
			runtime.LockOSThread()
			for locked <- true; ; {
				wait()
			}
		}()
		<-locked
	}

	const noNewPrivileges = 38
	fmt.Println(syscall.AllThreadsSyscall(syscall.SYS_PRCTL, noNewPrivileges, 1, 0)) // CHECK: 0 0 errno 0
	threads, _ := filepath.Glob("/proc/self/task/*/status")
	missed := 0
	for _, thread := range threads {
		if status, _ := os.ReadFile(thread); !bytes.Contains(status, []byte("NoNewPrivs:\t1")) {
			missed++
		}
	}
	fmt.Println(len(threads) > 3, missed) // CHECK-NEXT: true 0

	fmt.Println(syscall.Setuid(os.Getuid()), syscall.Setuid(-1)) // CHECK-NEXT: <nil> invalid argument
}
