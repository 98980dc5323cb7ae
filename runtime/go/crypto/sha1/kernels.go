package sha1

import (
	"internal/cpu"
	"unsafe"
)

var hasInstructions = cpu.Has(&cpu.X86.HasSHA)

// compress is in runtime/kernels/Sha.cpp.
//
//go:noescape
func compress(state *[5]uint32, p *byte, size int)

func block(d *digest, p []byte) {
	if hasInstructions {
		compress(&d.h, unsafe.SliceData(p), len(p))
	} else {
		blockGeneric(d, p)
	}
}
