package bigmod

import "unsafe"

//go:noescape
func multiplyAddWords(z, x, y *uint, count int, factor, carry uint) uint

func addMulVVW(z, y []uint, factor uint) uint {
	sum := unsafe.SliceData(z)
	return multiplyAddWords(sum, sum, unsafe.SliceData(y[:len(z)]), len(z), factor, 0)
}
