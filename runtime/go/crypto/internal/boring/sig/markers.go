// Upstream these are byte patterns for a scanner to find in an executable.

package sig

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
