// Many strings of one length are told apart by a byte, and a few in turn.
// RUN: glassgo ir --stage=frontend %s | FileCheck %s

package p

// CHECK-LABEL: define {{.*}}@p.Many(
// CHECK: switch i64 %s.len
// CHECK: [[AT:%.+]] = getelementptr inbounds i8, ptr %s.str, i64 2
// CHECK: [[BYTE:%.+]] = load i8, ptr [[AT]]
// CHECK: switch i8 [[BYTE]]
// CHECK-NOT: switch i8
func Many(s string) bool {
	switch s {
	case "ab1x", "ab2x", "ab3x", "ab4x", "ab5x", "ab6x", "ab7x", "ab8x", "ab9x",
		"acAy", "acBy", "acCy", "acDy", "acEy", "acFy", "acGy", "acHy":
		return true
	}
	return false
}

// CHECK-LABEL: define {{.*}}@p.Few(
// CHECK-NOT: switch i8
// CHECK-COUNT-2: @memcmp(
func Few(s string) bool {
	switch s {
	case "ab1x", "ab2x":
		return true
	}
	return false
}
