// One mistake gives one error, however often its result is used.
// RUN: expect-errors check %s

package p

import "strings"

type T struct {
	Missing // ERROR "undefined: Missing"
}

func _(t T) int {
	n := 1
	x := unknown(strings.ToUpper, n) // ERROR "undefined: unknown"
	x.field++
	for i, v := range x {
		t.Promoted(v[i] + x)
	}
	var _ error = t
	return x
}
