// A signal that races with signal.Stop is delivered or is fatal, and never lost.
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
	for range 100 {
		c, stopped := make(chan os.Signal, 1), make(chan bool)
		signal.Notify(c, syscall.SIGTERM)
		go func() { signal.Stop(c); close(stopped) }()
		syscall.Kill(os.Getpid(), syscall.SIGTERM)
		select {
		case <-c:
		case <-time.After(20 * time.Second):
			fmt.Print("lost")
			return
		}
		<-stopped
	}
}

func main() {
	if len(os.Args) > 1 {
		child()
		return
	}
	self, _ := os.Executable()
	var said []byte
	for i := 0; i < 50 && len(said) == 0; i++ {
		said, _ = exec.Command(self, "child").Output()
	}
	fmt.Printf("%q\n", said) // CHECK: ""
}
