// Finalizers and cleanups are checked here, and handed to the collector as
// functions of one shape.

package runtime

import (
	"internal/abi"
	"unsafe"
)

func objectStart(p unsafe.Pointer) uintptr
func addFinalizer(p unsafe.Pointer, call func(unsafe.Pointer)) bool
func removeFinalizer(p unsafe.Pointer)
func addCleanup(p unsafe.Pointer, call func(unsafe.Pointer)) uint64
func removeCleanup(p uintptr, id uint64)
func cleanupsAreDone() bool

//go:linkname findItab runtime.assertE2I2
func findItab(i *abi.InterfaceType, t *abi.Type) unsafe.Pointer

func unpack(x any) abi.EmptyInterface { return *(*abi.EmptyInterface)(unsafe.Pointer(&x)) }

// SetFinalizer has finalizer called with obj, a pointer to the start of an
// object, some time after that becomes unreachable. A nil finalizer undoes it.
func SetFinalizer(obj any, finalizer any) {
	fail := func(why string) { fatal("runtime.SetFinalizer: " + why) }
	object, fn := unpack(obj), unpack(finalizer)
	if obj == nil {
		fail("first argument is nil")
	}
	if object.Type.Kind() != abi.Pointer {
		fail("first argument is " + typeString(object.Type) + ", not pointer")
	}
	if object.Data == nil {
		fail("pointer not in allocated block")
	}
	start := objectStart(object.Data)
	if start == 0 {
		return // Variables of packages are never freed.
	}
	// Under gc, small objects without pointers share blocks and so are excused.
	elem := object.Type.Elem()
	if start != uintptr(object.Data) && (elem.Pointers() || elem.Size() >= 16) {
		fail("pointer not at beginning of allocated block")
	}
	if finalizer == nil {
		removeFinalizer(object.Data)
		return
	}

	signature := fn.Type.FuncType()
	if signature == nil {
		fail("second argument is " + typeString(fn.Type) + ", not a function")
	}
	var first unsafe.Pointer
	accepts := signature.NumIn() == 1 && !signature.IsVariadic()
	if accepts {
		first, accepts = firstWordAs(signature.In(0), object.Type)
	}
	if !accepts {
		why := "cannot pass " + typeString(object.Type) + " to finalizer " + typeString(fn.Type)
		if signature.IsVariadic() {
			why += " because dotdotdot"
		}
		fail(why)
	}
	if !addFinalizer(object.Data, finalizerCall(fn.Data, first, resultFrameSize(signature))) {
		fail("finalizer already set")
	}
}

// firstWordAs reports whether a pointer of type t can be passed as param. If
// that is an interface, it returns the word that goes before the pointer.
func firstWordAs(param, t *abi.Type) (first unsafe.Pointer, ok bool) {
	switch i := param.InterfaceType(); {
	case i == nil:
		return nil, param == t || param.Kind() == abi.Pointer && param.Elem() == t.Elem() &&
			!(param.HasName() && t.HasName())
	case len(i.Methods) == 0:
		return unsafe.Pointer(t), true
	default:
		first = findItab(i, t)
		return first, first != nil
	}
}

// finalizerCall calls the func value fn with the words that its type expects.
// A function ignores the argument registers that it has no parameters for.
func finalizerCall(fn, first unsafe.Pointer, frameSize uintptr) func(unsafe.Pointer) {
	call := *(*func(a, b, c unsafe.Pointer))(unsafe.Pointer(&fn))
	return func(p unsafe.Pointer) {
		a, b := p, p
		if first != nil {
			a = first
		}
		if frameSize == 0 {
			call(a, b, nil)
		} else {
			call(unsafe.Pointer(&make([]unsafe.Pointer, frameSize/8)[0]), a, b)
		}
	}
}

// resultFrameSize is enough for the results that do not fit in registers, and
// zero if they all do. See abi/Convention.h.
func resultFrameSize(signature *abi.FuncType) (size uintptr) {
	free := resultSlots{ints: 4, floats: 4}
	for _, t := range signature.OutSlice() {
		if left := free; left.take(t) {
			free = left
		} else {
			size += (t.Size() + 7) &^ 7
		}
	}
	return size
}

type resultSlots struct{ ints, floats int }

func (s *resultSlots) take(t *abi.Type) bool {
	switch t.Kind() {
	case abi.Float32, abi.Float64:
		s.floats--
	case abi.Complex64, abi.Complex128:
		s.floats -= 2
	case abi.Array:
		return t.Len() == 0 || t.Len() == 1 && s.take(t.Elem())
	case abi.Struct:
		for _, field := range t.StructType().Fields {
			if !s.take(field.Typ) {
				return false
			}
		}
	default:
		s.ints -= int(t.Size()+7) / 8
	}
	return s.ints >= 0 && s.floats >= 0
}

// A Cleanup stands for a call that AddCleanup has arranged.
type Cleanup struct {
	id     uint64
	object uintptr
}

// AddCleanup has cleanup(arg) called some time after the object that ptr points
// into becomes unreachable.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	if ptr == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	p := unsafe.Pointer(ptr)
	if kind := abi.TypeFor[S]().Kind(); kind == abi.Pointer || kind == abi.UnsafePointer {
		if p == *(*unsafe.Pointer)(unsafe.Pointer(&arg)) {
			panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
		}
	}
	return Cleanup{addCleanup(p, func(unsafe.Pointer) { cleanup(arg) }), uintptr(p)}
}

// Stop cancels the call, unless the object has already become unreachable.
func (c Cleanup) Stop() { removeCleanup(c.object, c.id) }
