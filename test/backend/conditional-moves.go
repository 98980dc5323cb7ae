// A binary search does not branch on the elements that it loads.
// RUN: glassgo asm %s | FileCheck %s
package p

// CHECK-COUNT-2: cmov
func Search(s []int, x int) int {
	low, high := 0, len(s)
	for low < high {
		if middle := int(uint(low+high) >> 1); s[middle] < x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
