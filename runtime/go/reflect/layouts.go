// The places where reflect knows how gc lays out calls, maps and type tables.

package reflect

import (
	"internal/abi"
	"unsafe"
)

// newAbiDesc follows runtime/abi/Convention.h. An abiSeq knows only one limit,
// so results take the last slots of a RegArgs, and run out at the right time.
func newAbiDesc(t *funcType, rcvr *abi.Type) abiDesc {
	d := abiDesc{stackPtrs: new(bitVector)}
	place := func(seq *abiSeq, values []*abi.Type) {
		for _, value := range values {
			if inFrame := seq.addArg(value); inFrame != nil {
				addTypeBits(d.stackPtrs, inFrame.stkOff, value)
			}
		}
	}

	if rcvr != nil {
		d.call.addRcvr(rcvr)
	}
	place(&d.call, t.InSlice())
	d.retOffset = align(d.call.stackBytes, 8)
	d.ret = abiSeq{
		stackBytes: d.retOffset,
		iregs:      abi.IntArgRegs - abi.IntResultRegs,
		fregs:      abi.FloatArgRegs - abi.FloatResultRegs,
	}
	place(&d.ret, t.OutSlice())

	// This reaches the stubs as argLen, and tells them if a frame is passed.
	d.stackCallArgsSize = d.ret.stackBytes
	d.ret.stackBytes -= d.retOffset
	return d
}

// groupAndSlotOf returns the type of a bucket, and a struct whose second field
// is at the offset that MapOf should record as ElemOff.
func groupAndSlotOf(key, elem Type) (bucket, slot Type) {
	stored := func(t Type) Type {
		if t.Size() > abi.MapMaxElemBytes {
			return PointerTo(t)
		}
		return t
	}
	bucket = StructOf([]StructField{
		{Name: "Tophash", Type: TypeFor[[abi.MapGroupSlots]uint8]()},
		{Name: "Keys", Type: ArrayOf(abi.MapGroupSlots, stored(key))},
		{Name: "Elems", Type: ArrayOf(abi.MapGroupSlots, stored(elem))},
		{Name: "Overflow", Type: TypeFor[unsafe.Pointer]()},
	})
	slot = StructOf([]StructField{
		{Name: "Key", Type: stored(key)},
		{Name: "End", Type: TypeFor[byte]()},
	})
	return bucket, slot
}

// typesByString returns the program's unnamed types that print as s. Callers
// cache the answer, so sorting the table would cost more than it saved.
func typesByString(s string) (found []*abi.Type) {
	for _, off := range linkedTypes() {
		if t := (*abi.Type)(resolveTypeOff(nil, off)); stringFor(t) == s {
			found = append(found, t)
		}
	}
	return found
}

func linkedTypes() []int32

//go:linkname resolveNameOff runtime.resolveOffset
//go:noescape
func resolveNameOff(base unsafe.Pointer, off int32) unsafe.Pointer

//go:linkname resolveTypeOff runtime.resolveOffset
//go:noescape
func resolveTypeOff(base unsafe.Pointer, off int32) unsafe.Pointer

//go:linkname resolveTextOff runtime.resolveTextOff
//go:noescape
func resolveTextOff(base unsafe.Pointer, off int32) unsafe.Pointer
