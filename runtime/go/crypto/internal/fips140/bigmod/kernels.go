package bigmod

import (
	"internal/cpu"
	"unsafe"
)

var hasADX = cpu.Has(&cpu.X86.HasADX, &cpu.X86.HasBMI2)

//go:noescape
func multiplyAddWords(z, x, y *uint, count int, factor, carry uint) uint

//go:noescape
func multiplyAddWordsADX(z, x, y *uint, count int, factor, carry uint) uint

func addMulVVW(z, y []uint, factor uint) uint {
	sum, words := unsafe.SliceData(z), unsafe.SliceData(y[:len(z)])
	if hasADX {
		return multiplyAddWordsADX(sum, sum, words, len(z), factor, 0)
	}
	return multiplyAddWords(sum, sum, words, len(z), factor, 0)
}
