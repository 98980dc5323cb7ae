// Constants and addresses are data in the executable. Only the rest is code.
// RUN: glassgo ir --stage=frontend --raw %s | FileCheck %s

package p

type entry struct {
	id   int16
	next *entry
}

// CHECK-DAG: @p.Table = {{.*}}global [3 x i32] [i32 1, i32 0, i32 3]
var Table = [...]int32{1, 2: 3}

// CHECK-DAG: @p.First = {{.*}}global ptr [[ENTRY:@p..stmp_[0-9]]]
// CHECK-DAG: [[ENTRY]] = {{.*}}<{ i16 7, [6 x i8] zeroinitializer, ptr null }>
var First = &entry{id: 7}

// CHECK-DAG: @p.Same = {{.*}}global ptr [[ENTRY]]
var Same = First

// CHECK-DAG: @p.Computed = {{.*}}global i64 0
var Computed = change()

func change() int { First = nil; return 1 }

// The call may have changed First, so it is read when the program starts.
//
// CHECK-DAG: @p.Later = {{.*}}global ptr null
var Later = First

// CHECK-LABEL: define {{.*}}@p.init(
// CHECK-NEXT:  entry:
// CHECK-NEXT:  call {{.*}}@p.change()
// CHECK-NEXT:  store {{.*}}@p.Computed
// CHECK-NEXT:  load ptr, ptr @p.First
// CHECK-NEXT:  store {{.*}}@p.Later
// CHECK-NEXT:  ret void
