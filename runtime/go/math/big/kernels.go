// The inner loops are in runtime/kernels/LongNumbers.cpp. Like gc's, they take
// every operand to be as long as z.

package big

import (
	"internal/cpu"
	"unsafe"
)

var hasADX = cpu.Has(&cpu.X86.HasADX, &cpu.X86.HasBMI2)

//go:noescape
func addWords(z, x, y *Word, count int) Word

//go:noescape
func subtractWords(z, x, y *Word, count int) Word

//go:noescape
func multiplyWords(z, y *Word, count int, factor, carry Word) Word

//go:noescape
func multiplyAddWords(z, x, y *Word, count int, factor, carry Word) Word

//go:noescape
func multiplyAddWordsADX(z, x, y *Word, count int, factor, carry Word) Word

//go:noescape
func shiftWordsUp(z, x *Word, count int, bits uint) Word

//go:noescape
func shiftWordsDown(z, x *Word, count int, bits uint) Word

func first(words []Word) *Word { return unsafe.SliceData(words) }

func addVV(z, x, y []Word) Word {
	return addWords(first(z), first(x), first(y), len(z))
}

func subVV(z, x, y []Word) Word {
	return subtractWords(first(z), first(x), first(y), len(z))
}

func mulAddVWW(z, y []Word, factor, carry Word) Word {
	return multiplyWords(first(z), first(y), len(z), factor, carry)
}

func addMulVVWW(z, x, y []Word, factor, carry Word) Word {
	if len(z) >= 8 && hasADX {
		return multiplyAddWordsADX(first(z), first(x), first(y), len(z), factor, carry)
	}
	return multiplyAddWords(first(z), first(x), first(y), len(z), factor, carry)
}

func lshVU(z, x []Word, bits uint) Word {
	if len(z) == 0 || bits == 0 {
		return lshVU_g(z, x, bits)
	}
	return shiftWordsUp(first(z), first(x), len(z), bits)
}

func rshVU(z, x []Word, bits uint) Word {
	if len(z) == 0 || bits == 0 {
		return rshVU_g(z, x, bits)
	}
	return shiftWordsDown(first(z), first(x), len(z), bits)
}
