// A program knows the Go tree that it was built from.
// RUN: env -u GOROOT glassgo run %s 2>&1 | FileCheck %s -DROOT=%goroot
package main

import "runtime"

func main() {
	println("<" + runtime.GOROOT() + ">") // CHECK: <[[ROOT]]>
}
