// Every branch needs a target that it is allowed to reach.
// RUN: expect-errors check %s
package p

func labels() {
unused: // ERROR "label unused defined and not used"
twice:
twice: // ERROR "label twice already defined at LINE-1"
	goto twice
	goto missing // ERROR "label missing not defined"
	func() {
		goto twice // ERROR "label twice not defined"
	}()
}

func gotos() {
	goto inside // ERROR "goto inside jumps into block starting at LINE+1"
	{
	inside:
	}
	goto past // ERROR "goto past jumps over declaration of x at LINE+1"
	x := 1
past:
	_ = x
}

func loops(v any) {
	break    // ERROR "break is not in a loop, switch, or select"
	continue // ERROR "continue is not in a loop"
choice:
	switch {
	case true:
		continue choice // ERROR "invalid continue label choice"
		break missing   // ERROR "break label not defined: missing"
		fallthrough     // ERROR "fallthrough statement out of place"
		break choice
	default:
		fallthrough // ERROR "cannot fallthrough final case in switch"
	}
	for {
		break choice // ERROR "invalid break label choice"
	}
	switch v.(type) {
	case int:
		fallthrough // ERROR "cannot fallthrough in type switch"
	default:
	}
}
