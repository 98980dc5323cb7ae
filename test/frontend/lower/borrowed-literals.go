// A literal of constants that is only compared or looked up is read in place.
// RUN: glassgo ir -O0 %s | FileCheck %s
// RUN: glassgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

type Block [4096]byte

// CHECK-LABEL: define {{.*}}@main.isOne(
// CHECK-NOT: memset
// CHECK: @memcmp(ptr %{{.*}}, ptr @const
func isOne(b *Block) bool { return *b == Block{1} }

// CHECK-LABEL: define {{.*}}@main.is(
// CHECK: memset
func is(b *Block, first byte) bool { return *b == Block{first} }

// CHECK-LABEL: define {{.*}}@main.isHugeOne(
// CHECK: memset
func isHugeOne(b *[8][1 << 14]byte) bool { return *b == [8][1 << 14]byte{{1}} }

// CHECK-LABEL: define {{.*}}@main.main(
func main() {
	println(isOne(&Block{1}), isOne(&Block{1, 4095: 1}), is(&Block{2}, 2)) // OUT: true false true
	println(isHugeOne(&[8][1 << 14]byte{{1}}))                             // OUT-NEXT: true
	counts := map[[3]any]int{{1, "a"}: 7}
	counts[[3]any{1, "a"}]++
	println(counts[[3]any{1, "a", nil}], counts[[3]any{}]) // OUT-NEXT: 8 0
}
