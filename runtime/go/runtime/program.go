// Package runtime is the Go face of glassgo's runtime, which is written in C++.
// It holds the exported API, and whatever is easier said in Go, such as the
// values that run-time panics carry. A function without a body is C++.
//
// Every program links this package, so it imports very little.
package runtime

import (
	"internal/abi"
	"internal/goarch"
	"internal/goos"
	"internal/strconv"
	_ "unsafe" // for go:linkname
)

// Compiler names the toolchain whose behaviour programs get. Package go/build
// rejects any name that it does not know.
const Compiler = "gc"

const (
	GOOS   string = goos.GOOS
	GOARCH string = goarch.GOARCH
)

// Version returns the release of Go that glassgo implements.
func Version() string { return "go1.26.3" }

// GOROOT returns the environment variable of that name, as the program found it,
// or else the tree that the library was compiled from. Package time looks there
// for the zones that the system lacks.
func GOROOT() string {
	if root := startingEnv("GOROOT"); root != "" {
		return root
	}
	var at place
	locate(abi.FuncPCABIInternal(strconv.Itoa), &at)
	return at.root
}

//go:noescape
func startingEnv(name string) string

//go:linkname initPackages go.init
func initPackages()

//go:linkname mainMain main.main
func mainMain()

func scrubstack()

// main is what the main goroutine runs.
func main() {
	initPackages()
	scrubstack()
	mainMain()
	awaitPanics()
}

func awaitPanics()

// KeepAlive keeps x reachable up to this call.
func KeepAlive(x any) {
	KeepAlive(x) // A direct call is an intrinsic. This body serves func values.
}

// Breakpoint traps to the debugger.
func Breakpoint()

// A Pinner has nothing to do but keep objects alive, since none ever moves.
type Pinner struct{ pinned []any }

func (p *Pinner) Pin(pointer any) { p.pinned = append(p.pinned, pointer) }
func (p *Pinner) Unpin()          { p.pinned = nil }

// cut splits s around its first sep, if it has one.
func cut(s string, sep byte) (before, after string) {
	for i := range len(s) {
		if s[i] == sep {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}
