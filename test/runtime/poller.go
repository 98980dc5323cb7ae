// Reading a pipe waits for data, a deadline or a close, without taking a thread.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

func main() {
	r, w, _ := os.Pipe()
	go w.Write(make([]byte, 1<<20))
	// CHECK: 1048576 <nil>
	fmt.Println(io.ReadFull(r, make([]byte, 1<<20)))

	r.SetReadDeadline(time.Now().Add(2 * time.Millisecond))
	// CHECK-NEXT: 0 read |0: i/o timeout
	fmt.Println(r.Read(make([]byte, 1)))

	r.SetReadDeadline(time.Now().Add(time.Hour))
	time.AfterFunc(2*time.Millisecond, func() { r.SetReadDeadline(time.Now()) })
	// CHECK-NEXT: 0 read |0: i/o timeout
	fmt.Println(r.Read(make([]byte, 1)))

	r.SetReadDeadline(time.Time{})
	time.AfterFunc(2*time.Millisecond, func() { r.Close() })
	// CHECK-NEXT: 0 read |0: file already closed
	fmt.Println(r.Read(make([]byte, 1)))

	// CHECK-NEXT: 0 write |1: broken pipe
	fmt.Println(w.Write([]byte{1}))
}
