// The inner loops are in runtime/kernels/Aes.cpp.

package aes

import (
	"internal/cpu"
	"math/bits"
	"unsafe"
)

// HasInstructions says that a Block's keys are laid out for the processor.
var HasInstructions = cpu.Has(&cpu.X86.HasAES)

//go:noescape
func encryptOne(keys *Block, dst, src *[BlockSize]byte)

//go:noescape
func decryptOne(keys *Block, dst, src *[BlockSize]byte)

//go:noescape
func xorCounters(keys *Block, dst, src *byte, size int, high, low uint64)

func newBlock(b *Block, key []byte) *Block {
	newBlockExpanded(&b.blockExpanded, key)
	if HasInstructions {
		for i := range b.enc {
			b.enc[i], b.dec[i] = bits.ReverseBytes32(b.enc[i]), bits.ReverseBytes32(b.dec[i])
		}
	}
	return b
}

func encryptBlock(b *Block, dst, src []byte) {
	if HasInstructions {
		encryptOne(b, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		encryptBlockGeneric(&b.blockExpanded, dst, src)
	}
}

func decryptBlock(b *Block, dst, src []byte) {
	if HasInstructions {
		decryptOne(b, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		decryptBlockGeneric(&b.blockExpanded, dst, src)
	}
}

// XORCounters is counter mode in which only the lowest 32 bits count. It needs
// HasInstructions.
func XORCounters(b *Block, dst, src []byte, high, low uint64) {
	xorCounters(b, unsafe.SliceData(dst[:len(src)]), unsafe.SliceData(src), len(src), high, low)
}

func ctrBlocks8(b *Block, dst, src *[8 * BlockSize]byte, low, high uint64) {
	if HasInstructions && uint32(low) <= 1<<32-8 {
		XORCounters(b, dst[:], src[:], high, low)
	} else {
		ctrBlocks(b, dst[:], src[:], low, high)
	}
}
