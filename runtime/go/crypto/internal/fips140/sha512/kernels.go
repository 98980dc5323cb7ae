package sha512

import "unsafe"

// compress is in runtime/kernels/Sha512.cpp.
//
//go:noescape
func compress(state *[8]uint64, p *byte, size int, constants *[80]uint64)

func block(d *Digest, p []byte) {
	compress(&d.h, unsafe.SliceData(p), len(p), &_K)
}
