// --source quotes each line before its code, without the file's comments.
//
// RUN: glassgo asm --source -f Sum %s | FileCheck --implicit-check-not=secret %s

package p

func triple(x int) int {
	return x * 3 // secret
}

// CHECK-LABEL: p.Sum:
// CHECK: # source.go:8 (inlined p.triple): return x * 3{{$}}
// CHECK-NEXT: lea
// CHECK: # source.go:[[@LINE+2]]: return triple(a) ^ b, "// kept"{{$}}
func Sum(a, b int) (int, string) {
	return triple(a) /* secret */ ^ b, "// kept"
}
