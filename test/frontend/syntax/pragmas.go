// A known pragma must stand alone, above what it applies to.
// RUN: not glassgo check %s 2>&1 | FileCheck %s --implicit-check-not=pragmas.go:
package p

// CHECK: pragmas.go:[[#@LINE+1]]:3: misplaced compiler directive
//go:noinline
var x int

// CHECK: pragmas.go:[[#@LINE+1]]:13: misplaced compiler directive
var y int //go:noinline

// CHECK: pragmas.go:[[#@LINE+1]]:3: misplaced go:embed directive
//go:embed a.txt
func f() {}

// CHECK: pragmas.go:[[#@LINE+1]]:3: usage: //go:linkname localname [linkname]
//go:linkname a b c

func h() {
	// CHECK: pragmas.go:[[#@LINE+1]]:4: go:embed cannot apply to var inside func
	//go:embed a.txt
	var _ string
}

//go:generate anything
//go:noinline

func g() {}
