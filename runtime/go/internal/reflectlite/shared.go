// The runtime defines these hooks once, under package reflect's names.

package reflectlite

import (
	"internal/abi"
	"unsafe"
)

//go:linkname resolveNameOff runtime.resolveOffset
//go:noescape
func resolveNameOff(base unsafe.Pointer, off int32) unsafe.Pointer

//go:linkname resolveTypeOff runtime.resolveOffset
//go:noescape
func resolveTypeOff(base unsafe.Pointer, off int32) unsafe.Pointer

//go:linkname chanlen runtime.chanlen
//go:noescape
func chanlen(c unsafe.Pointer) int

//go:linkname maplen reflect.maplen
//go:noescape
func maplen(m unsafe.Pointer) int

//go:linkname unsafe_New reflect.unsafe_New
//go:noescape
func unsafe_New(t *abi.Type) unsafe.Pointer

//go:linkname ifaceE2I reflect.ifaceE2I
func ifaceE2I(t *abi.Type, src any, dst unsafe.Pointer)

//go:linkname typedmemmove reflect.typedmemmove
//go:noescape
func typedmemmove(t *abi.Type, dst, src unsafe.Pointer)
