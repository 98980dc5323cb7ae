// What a backup tool does to its data: checksums, digests and encryption.
package main

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	source := rand.NewChaCha8([32]byte{7})
	sealer := must(cipher.NewGCM(must(aes.NewCipher(make([]byte, 32)))))
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	manifest := sha256.New()
	chunk, nonce := make([]byte, 16<<10), make([]byte, sealer.NonceSize())
	var sealed []byte
	for range 8000 {
		source.Read(chunk)
		source.Read(nonce)
		sealed = sealer.Seal(sealed[:0], nonce, chunk, nil)
		chunk = must(sealer.Open(chunk[:0], nonce, sealed, nil))
		fmt.Fprintf(manifest, "%x %x %x %x %x %x\n",
			crc32.ChecksumIEEE(sealed), crc32.Checksum(sealed, castagnoli),
			md5.Sum(chunk), sha1.Sum(chunk), sha256.Sum256(chunk), sha512.Sum512(chunk))
	}
	fmt.Printf("%x\n", manifest.Sum(nil))
}
