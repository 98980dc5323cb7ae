// The inner loops are in runtime/kernels/Crc32.cpp.

package crc32

import (
	"internal/cpu"
	"unsafe"
)

var hasInstructions = cpu.Has(&cpu.X86.HasPCLMULQDQ, &cpu.X86.HasSSE42)

const blockSize = 16

//go:noescape
func foldIEEE(folded *[blockSize]byte, crc uint32, p *byte, blocks int)

//go:noescape
func extendCastagnoli(crc uint32, p *byte, size int) uint32

// What is too short to fold goes through this table.
var shortIEEE *slicing8Table

func archAvailableIEEE() bool { return hasInstructions }
func archInitIEEE()           { shortIEEE = slicingMakeTable(IEEE) }

func archUpdateIEEE(crc uint32, p []byte) uint32 {
	if blocks := len(p) / blockSize; blocks >= 4 {
		var folded [blockSize]byte
		foldIEEE(&folded, ^crc, &p[0], blocks)
		crc, p = slicingUpdate(^uint32(0), shortIEEE, folded[:]), p[blocks*blockSize:]
	}
	return slicingUpdate(crc, shortIEEE, p)
}

func archAvailableCastagnoli() bool { return hasInstructions }
func archInitCastagnoli()           {}

func archUpdateCastagnoli(crc uint32, p []byte) uint32 {
	return ^extendCastagnoli(^crc, unsafe.SliceData(p), len(p))
}
