// Channel operations, made of the calls that compiled code makes.

package reflect

import (
	"internal/abi"
	"unsafe"
)

//go:linkname makechan runtime.makechan
func makechan(t *abi.Type, size int) unsafe.Pointer

//go:linkname chanlen runtime.chanlen
//go:noescape
func chanlen(c unsafe.Pointer) int

//go:linkname chancap runtime.chancap
//go:noescape
func chancap(c unsafe.Pointer) int

//go:linkname chanclose runtime.closechan
//go:noescape
func chanclose(c unsafe.Pointer)

//go:linkname blockingSend runtime.chansend1
//go:noescape
func blockingSend(c, elem unsafe.Pointer)

//go:linkname blockingReceive runtime.chanrecv2
//go:noescape
func blockingReceive(c, elem unsafe.Pointer) bool

type selectCase struct{ c, elem unsafe.Pointer }

//go:linkname selectgo runtime.selectgo
//go:noescape
func selectgo(cases *selectCase, scratch *uint16, sends, receives int, block bool) (index, received int)

func chansend0(c, elem unsafe.Pointer, try bool) bool {
	if !try {
		blockingSend(c, elem)
		return true
	}
	var scratch [2]uint16
	index, _ := selectgo(&selectCase{c, elem}, &scratch[0], 1, 0, false)
	return index == 0
}

func chanrecv(c unsafe.Pointer, try bool, elem unsafe.Pointer) (selected, received bool) {
	if !try {
		return true, blockingReceive(c, elem)
	}
	var scratch [2]uint16
	index, ok := selectgo(&selectCase{c, elem}, &scratch[0], 0, 1, false)
	return index == 0, index == 0 && ok != 0
}

func rselect(given []runtimeSelect) (chosen int, received bool) {
	cases := make([]selectCase, 0, len(given))
	origins := make([]int, 0, len(given))
	gather := func(dir SelectDir) int {
		before := len(cases)
		for i, c := range given {
			if c.dir == dir {
				cases = append(cases, selectCase{c.ch, c.val})
				origins = append(origins, i)
			}
		}
		return len(cases) - before
	}
	sends := gather(SelectSend)
	receives := gather(SelectRecv)
	block := gather(SelectDefault) == 0

	scratch := make([]uint16, 2*len(cases))
	index, ok := selectgo(unsafe.SliceData(cases), unsafe.SliceData(scratch), sends, receives, block)
	if index < 0 {
		return origins[sends+receives], false
	}
	return origins[index], index >= sends && ok != 0
}
