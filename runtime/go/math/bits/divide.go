package bits

func divideWide(hi, lo, y uint64) (quo, rem uint64)

func Div64(hi, lo, y uint64) (quo, rem uint64) {
	switch {
	case hi < y:
		return divideWide(hi, lo, y)
	case y == 0:
		panic(divideError)
	}
	panic(overflowError)
}
