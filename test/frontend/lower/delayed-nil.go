// go and defer find a nil interface at once, and a nil func when they call it.
// RUN: glassgo run %s 2>&1 | FileCheck %s

package main

func try(name string, f func()) {
	defer func() { println(name, recover() != nil) }()
	f()
}

func main() {
	var e error
	var f func(int)
	// CHECK-NOT: after
	// CHECK: defer true
	try("defer", func() { defer e.Error(); println("after") })
	// CHECK-NEXT: go true
	try("go", func() { go e.Error(); println("after") })
	// CHECK-NEXT: after
	// CHECK-NEXT: func true
	try("func", func() { defer f(1); println("after") })
}
