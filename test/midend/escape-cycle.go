// The reason for an escape ends, even if the object points at itself.
// RUN: glassgo escape %s | FileCheck %s
// RUN: glassgo escape -O0 %s | FileCheck %s

package p

type node struct {
	self  *node
	all   []node
	index map[int]node
	queue chan node
	user  interface{ use(node) }
}

func F() {
	// CHECK: escape-cycle.go:[[@LINE+1]]:6: moved to heap: n
	var n node
	n.self = &n
	n.all = make([]node, 1)
	n.all[0] = n
	n.index[0] = n
	n.queue <- n
	n.user.use(n)
}
