// reflect's select reports the case by its place in the caller's list.
// RUN: glassgo run %s | FileCheck %s
package main

import (
	"fmt"
	. "reflect"
)

func main() {
	c := MakeChan(TypeFor[chan int](), 1)
	receive := SelectCase{Dir: SelectRecv, Chan: c}
	send := SelectCase{Dir: SelectSend, Chan: c, Send: ValueOf(5)}
	otherwise := SelectCase{Dir: SelectDefault}

	fmt.Println(Select([]SelectCase{otherwise, receive}))               // CHECK: 0 <invalid reflect.Value> false
	fmt.Println(Select([]SelectCase{receive, {Dir: SelectRecv}, send})) // CHECK-NEXT: 2 <invalid reflect.Value> false
	fmt.Println(c.TrySend(ValueOf(6)), c.Len(), c.Cap())                // CHECK-NEXT: false 1 1
	fmt.Println(Select([]SelectCase{receive, send}))                    // CHECK-NEXT: 0 5 true
	c.Close()
	fmt.Println(c.TryRecv()) // CHECK-NEXT: 0 false
}
