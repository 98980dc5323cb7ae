// A deferred call outside a loop allocates nothing, whatever the function returns.
// RUN: glassgo escape -O0 %s | FileCheck %s --implicit-check-not=heap
package p

func unlock()      {}
func check() error { return nil }

func Plain(p *int) (*int, error) {
	// CHECK: :[[@LINE+1]]:2: defer does not escape
	defer unlock()
	return p, check()
}

func Recovering() (err error) {
	// CHECK: :[[@LINE+1]]:8: func literal does not escape
	defer func() { err, _ = recover().(error) }()
	return check()
}

func InLoop(n int) {
	for range n {
		// CHECK: :[[@LINE+2]]:3: defer escapes to heap
		// CHECK: outlives its loop iteration
		defer unlock()
	}
}
