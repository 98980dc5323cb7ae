// GCM as NIST SP 800-38D gives it, on the loops of runtime/kernels/Aes.cpp.

package gcm

import (
	"crypto/internal/fips140/aes"
	"crypto/internal/fips140/subtle"
	"internal/byteorder"
	"internal/cpu"
	"unsafe"
)

var hasInstructions = aes.HasInstructions && cpu.Has(&cpu.X86.HasPCLMULQDQ)

type element = [gcmBlockSize]byte

type gcmPlatformData struct{ powers [8]element }

//go:noescape
func raiseKey(powers *[8]element, key *element)

//go:noescape
func absorb(state *element, powers *[8]element, p *byte, size int)

func initGCM(g *GCM) {
	if hasInstructions {
		var key element
		aes.EncryptBlockInternal(&g.cipher, key[:], key[:])
		raiseKey(&g.powers, &key)
	}
}

// hash returns the GHASH of two strings and their lengths.
func (g *GCM) hash(first, second []byte) (state element) {
	var lengths element
	byteorder.BEPutUint64(lengths[:], 8*uint64(len(first)))
	byteorder.BEPutUint64(lengths[8:], 8*uint64(len(second)))
	for _, part := range [...][]byte{first, second, lengths[:]} {
		absorb(&state, &g.powers, unsafe.SliceData(part), len(part))
	}
	return state
}

// tagCounter returns the counter that hides the tag. The text's follow it.
func (g *GCM) tagCounter(nonce []byte) element {
	if len(nonce) != gcmStandardNonceSize {
		return g.hash(nil, nonce)
	}
	counter := element{gcmBlockSize - 1: 1}
	copy(counter[:], nonce)
	return counter
}

func (g *GCM) tag(counter element, ciphertext, data []byte) element {
	tag := g.hash(data, ciphertext)
	aes.EncryptBlockInternal(&g.cipher, counter[:], counter[:])
	subtle.XORBytes(tag[:], tag[:], counter[:])
	return tag
}

func (g *GCM) crypt(counter element, dst, src []byte) {
	gcmInc32(&counter)
	aes.XORCounters(&g.cipher, dst, src, byteorder.BEUint64(counter[:]), byteorder.BEUint64(counter[8:]))
}

func seal(out []byte, g *GCM, nonce, plaintext, data []byte) {
	if !hasInstructions {
		sealGeneric(out, g, nonce, plaintext, data)
		return
	}
	counter, size := g.tagCounter(nonce), len(plaintext)
	g.crypt(counter, out, plaintext)
	tag := g.tag(counter, out[:size], data)
	copy(out[size:], tag[:])
}

func open(out []byte, g *GCM, nonce, sealed, data []byte) error {
	if !hasInstructions {
		return openGeneric(out, g, nonce, sealed, data)
	}
	counter, size := g.tagCounter(nonce), len(sealed)-g.tagSize
	tag := g.tag(counter, sealed[:size], data)
	if subtle.ConstantTimeCompare(tag[:g.tagSize], sealed[size:]) == 0 {
		return errOpen
	}
	g.crypt(counter, out, sealed[:size])
	return nil
}
