// Tests that measure their own process name this file too.
package main

import (
	"fmt"
	"os"
	"strings"
)

// status returns a number from /proc/self/status.
func status(field string) (n int) {
	text, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(text), field+":")
	if _, err := fmt.Sscan(rest, &n); err != nil {
		panic(err)
	}
	return n
}
