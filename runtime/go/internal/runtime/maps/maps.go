// Package maps is reflect's view of a map. The table itself is in
// runtime/builtin/Map.h.
package maps

import (
	"internal/abi"
	"unsafe"
)

const Use64BitHash = true

// Map is an hmap.
type Map struct{ count int }

// Iter is the runtime's MapCursor, with its pointers declared so that it can
// live on the heap.
type Iter struct {
	key, elem unsafe.Pointer
	typ       *abi.MapType
	m         *Map
	tables    [4]unsafe.Pointer
	position  [4]uintptr
}

// Init leaves it before the first entry of m, which may be nil.
func (it *Iter) Init(t *abi.MapType, m *Map) {
	it.typ, it.m = t, m // As start does, but where escape analysis can see.
	start(t, m, it)
}

//go:linkname start runtime.mapiterstart
//go:noescape
func start(t *abi.MapType, m *Map, it *Iter)

//go:linkname next runtime.mapiternext
//go:noescape
func next(it *Iter)

func (it *Iter) Next()                { next(it) }
func (it *Iter) Initialized() bool    { return it.typ != nil }
func (it *Iter) Map() *Map            { return it.m }
func (it *Iter) Key() unsafe.Pointer  { return it.key }
func (it *Iter) Elem() unsafe.Pointer { return it.elem }
