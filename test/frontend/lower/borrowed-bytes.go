// string(bytes) makes no copy where the string is used at once.
// RUN: glassgo ir -O0 %s | FileCheck %s

package p

// CHECK-LABEL: define {{.*}}@p.Used(
// CHECK-NOT: slicebytetostring
func Used(m map[string]int, b []byte) (int, bool, string) {
	return m[string(b)], string(b) == "x", "<" + string(b)
}

// A map keeps the key that it is assigned.
//
// CHECK-LABEL: define {{.*}}@p.Kept(
// CHECK: slicebytetostring
func Kept(m map[string]int, b []byte) { m[string(b)] = 1 }

// If s is empty, the sum is its other part.
//
// CHECK-LABEL: define {{.*}}@p.Joined(
// CHECK: slicebytetostring
func Joined(s string, b []byte) string { return s + string(b) }

// CHECK-LABEL: define {{.*}}@p.Read(
// CHECK-NOT: stringtoslice
// CHECK: @runtime.countrunes(
// CHECK-NOT: stringtoslice
// CHECK: ret i64
func Read(s string) (sum int) {
	for _, b := range []byte(s) {
		sum += int(b) + len([]rune(s))
	}
	return sum
}
