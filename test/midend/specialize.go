// The library's sorts are copied for a known comparison or a known type.
// RUN: glassgo ir -f . %s | FileCheck %s
package p

import "sort"

type byValue []int

func (s byValue) Len() int           { return len(s) }
func (s byValue) Less(i, j int) bool { return s[i] < s[j] }
func (s byValue) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

// CHECK-LABEL: define {{.*}}@p.Known(
// CHECK: call {{.*}}@"sort.pdqsort{0=go:itab.p.byValue,sort.Interface}"(
func Known(s []int) { sort.Sort(byValue(s)) }

// CHECK-LABEL: define {{.*}}@p.Unknown(
// CHECK: call {{.*}}@sort.pdqsort(
func Unknown(s sort.Interface) { sort.Sort(s) }

// CHECK-LABEL: define {{.*}}@p.Closure(
// CHECK: call {{.*}}@"sort.pdqsort_func{0=p.Closure.func1}"(
func Closure(s []int) { sort.Slice(s, func(i, j int) bool { return s[i] < s[j] }) }
