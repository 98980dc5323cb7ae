// SHA-512 is right at every short length and alignment. The digest is gc's.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"crypto/sha512"
	"fmt"
)

func main() {
	text := make([]byte, 1200)
	all := sha512.New512_256()
	for n := range 1100 {
		sum := sha512.Sum512(text[n%16:][:n])
		text[n] = sum[0]
		all.Write(sum[:])
	}
	// CHECK: 099cdb33969cde821456ac11bd4bf7ec7c8e68695e7a9066db09f4027d4c8d73
	fmt.Printf("%x\n", all.Sum(nil))
}
