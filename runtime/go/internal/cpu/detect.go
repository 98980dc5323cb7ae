// Asking the processor is slow in a virtual machine, so it waits until a
// package needs to know. Until then there are no features.

package cpu

import _ "unsafe"

var detected bool

// Has reports whether the processor has all of these fields of X86, and GODEBUG
// has turned none off. It is for the initialisers of packages.
func Has(features ...*bool) bool {
	if !detected {
		detected = true
		Initialize(startingEnv("GODEBUG"))
	}
	for _, feature := range features {
		if !*feature {
			return false
		}
	}
	return true
}

//go:linkname startingEnv runtime.startingEnv
func startingEnv(name string) string

//go:noescape
func identify(leaf, subleaf uint32, out *[4]uint32)

func savedState() uint64

func cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32) {
	var out [4]uint32
	identify(leaf, subleaf, &out)
	return out[0], out[1], out[2], out[3]
}

func xgetbv() (eax, edx uint32) {
	state := savedState()
	return uint32(state), uint32(state >> 32)
}

// The lowest level lets GODEBUG name any feature.
func getGOAMD64level() int32 { return 1 }
