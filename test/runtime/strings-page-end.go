// Hashing and searching read past a short string only within its page.
// RUN: glassgo run %s 2>&1 | FileCheck %s
package main

import (
	"strings"
	"syscall"
	"unsafe"
)

func main() {
	const page = 4096
	pages, _ := syscall.Mmap(-1, 0, 3*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	middle := pages[page : 2*page]
	syscall.Mprotect(middle, syscall.PROT_READ|syscall.PROT_WRITE)
	for i := range middle {
		middle[i] = byte('a' + i%23)
	}
	text := unsafe.String(&middle[0], page)

	right := 0
	for n := 1; n <= 50; n++ {
		for _, s := range []string{text[:n], text[page-n:]} {
			safe, end := strings.Clone(s), s[max(0, n-3):]
			if (map[string]bool{safe: true})[s] &&
				strings.Count(s, s[:1]) == (n+22)/23 &&
				strings.IndexByte(s, s[n-1]) == (n-1)%23 &&
				strings.Index(s, end) == (n-len(end))%23 {
				right++
			}
		}
	}
	println(right) // CHECK: 100
}
