package abi

// The argument slots of runtime/abi/Convention.h.
const (
	IntArgRegs            = 12
	FloatArgRegs          = 8
	EffectiveFloatRegSize = 8
)

// The result slots, which gc does not count apart.
const (
	IntResultRegs   = 4
	FloatResultRegs = 4
)
