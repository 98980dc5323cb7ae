// The searches are in runtime/builtin/Search.cpp, and take strings.

package bytealg

import "unsafe"

// IndexByte is two or three times as fast as Index, but each false start costs
// as much as Index takes over some hundred bytes.

const MaxBruteForce = 512

func Cutover(searched int) int { return searched / 1024 }

func init() { MaxLen = 127 }

//go:noescape
func LastIndexByteString(s string, c byte) int

// Unlike unsafe.String, this checks nothing.
func view(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

func IndexByte(b []byte, c byte) int     { return IndexByteString(view(b), c) }
func LastIndexByte(b []byte, c byte) int { return LastIndexByteString(view(b), c) }
func Count(b []byte, c byte) int         { return CountString(view(b), c) }
func Index(b, pattern []byte) int        { return IndexString(view(b), view(pattern)) }
func Compare(a, b []byte) int            { return CompareString(view(a), view(b)) }
