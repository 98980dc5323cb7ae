// The scheduler's side of a bubble is in runtime/sched/Bubbles.cpp.

package synctest

import "unsafe"

type bubble unsafe.Pointer

// An ending says why a bubble has nothing more to do.
type ending int

const (
	allExited ending = iota
	allBlocked
	someLeftBehind
)

func runBubble(f func()) ending
func awaitIdleness() bool
func currentBubble() bubble

type deadlock string

func (d deadlock) Error() string { return "deadlock: " + string(d) }

//go:linkname godebugValue runtime.godebugValue
func godebugValue(name string) string

func Run(f func()) {
	if old := godebugValue("asynctimerchan"); old != "" && old != "0" {
		panic("synctest.Run not supported with asynctimerchan!=0")
	}
	if IsInBubble() {
		panic("synctest.Run called from within a synctest bubble")
	}
	switch runBubble(f) {
	case allBlocked:
		panic(deadlock("all goroutines in bubble are blocked"))
	case someLeftBehind:
		panic(deadlock("main bubble goroutine has exited but blocked goroutines remain"))
	}
}

func Wait() {
	if !IsInBubble() {
		panic("goroutine is not in a bubble")
	}
	if !awaitIdleness() {
		panic("wait already in progress")
	}
}

// owners has the bubble of each WaitGroup that is in use in one. Package sync
// imports this one, so a bare semaphore guards it.
var (
	owners     map[unsafe.Pointer]bubble
	ownersFree uint32 = 1
)

//go:linkname semacquire runtime.semacquire
func semacquire(*uint32)

//go:linkname semrelease runtime.semrelease
func semrelease(*uint32)

func associate(p unsafe.Pointer) int {
	semacquire(&ownersFree)
	defer semrelease(&ownersFree)
	if owner := owners[p]; owner != nil && owner != currentBubble() {
		return int(OtherBubble)
	}
	if owners == nil {
		owners = map[unsafe.Pointer]bubble{}
	}
	owners[p] = currentBubble()
	return int(CurrentBubble)
}

func disassociate(p unsafe.Pointer) {
	semacquire(&ownersFree)
	defer semrelease(&ownersFree)
	delete(owners, p)
}

func isAssociated(p unsafe.Pointer) bool {
	semacquire(&ownersFree)
	defer semrelease(&ownersFree)
	return IsInBubble() && owners[p] == currentBubble()
}
