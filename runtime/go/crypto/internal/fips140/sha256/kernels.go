package sha256

import (
	"internal/cpu"
	"unsafe"
)

var hasInstructions = cpu.Has(&cpu.X86.HasSHA)

// compress is in runtime/kernels/Sha.cpp.
//
//go:noescape
func compress(state *[8]uint32, p *byte, size int, constants *[64]uint32)

func block(d *Digest, p []byte) {
	if hasInstructions {
		compress(&d.h, unsafe.SliceData(p), len(p), &_K)
	} else {
		blockGeneric(d, p)
	}
}
