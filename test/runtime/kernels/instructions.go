// Digests, checksums and ciphers give the same results with the processor's
// instructions as with the library's portable code, at every short length.
// RUN: glassgo build -o %t %s
// RUN: %t > %t.fast
// RUN: env GODEBUG=cpu.all=off %t > %t.portable
// RUN: diff %t.fast %t.portable
// RUN: FileCheck %s < %t.fast
package main

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
)

var random = rand.New(rand.NewPCG(1, 2))

// text starts at any alignment.
func text(n int) []byte {
	b := make([]byte, random.IntN(16)+n)
	for i := range b {
		b[i] = byte(random.Uint32())
	}
	return b[len(b)-n:]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checkModes(plain []byte) {
	block := must(aes.NewCipher(text(16 + 8*random.IntN(3))))
	one, back := text(16), make([]byte, 16)
	block.Decrypt(back, one)

	// The counter is about to carry out of its last few bytes.
	counter := text(16)
	copy(counter[random.IntN(16):15], bytes.Repeat([]byte{0xff}, 15))
	stream := bytes.Clone(plain)
	cipher.NewCTR(block, counter).XORKeyStream(stream, stream)

	nonce, data := text(11+random.IntN(3)), text(random.IntN(300))
	gcm := must(cipher.NewGCMWithNonceSize(block, len(nonce)))
	sealed := gcm.Seal(nil, nonce, plain, data)
	if !bytes.Equal(must(gcm.Open(nil, nonce, sealed, data)), plain) {
		panic("opened to another text")
	}
	fmt.Printf("%x %x %x\n", back, sha1.Sum(stream), sha1.Sum(sealed))
	sealed[random.IntN(len(sealed))] ^= 1 << random.IntN(8)
	if _, err := gcm.Open(nil, nonce, sealed, data); err == nil {
		panic("opened a damaged message")
	}
}

func main() {
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	for n := range 1100 {
		b, start := text(n), random.Uint32()
		fmt.Printf("%d: %x %x %x %x ", n, sha1.Sum(b), sha256.Sum256(b),
			crc32.Update(start, crc32.IEEETable, b), crc32.Update(start, castagnoli, b))
		checkModes(b)
	}
	// CHECK: abc ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
	fmt.Printf("abc %x\n", sha256.Sum256([]byte("abc")))
}
