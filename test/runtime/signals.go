// A signal is delivered while it is asked for, and then does again what it does
// to any Go program.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

func child() {
	c := make(chan os.Signal, 1)
	signal.Notify(c, syscall.SIGTERM)
	syscall.Kill(os.Getpid(), syscall.SIGUSR1) // Does nothing.
	syscall.Kill(os.Getpid(), syscall.SIGTERM)
	fmt.Println("got", <-c)
	signal.Stop(c)
	syscall.Kill(os.Getpid(), syscall.SIGTERM)
	time.Sleep(time.Minute)
}

// CHECK: "got terminated\n" signal: terminated
func main() {
	if len(os.Args) > 1 {
		child()
	}
	self, _ := os.Executable()
	out, err := exec.Command(self, "child").Output()
	fmt.Printf("%q %v\n", out, err)
}
