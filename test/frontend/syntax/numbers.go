// A malformed number is one token with one error.
// RUN: expect-errors check %s
package p

const (
	_ = 0x     // ERROR "hexadecimal literal has no digits"
	_ = 0b12   // ERROR "invalid digit '2' in binary literal"
	_ = 089    // ERROR "invalid digit '8' in octal literal"
	_ = 0o1.5  // ERROR "invalid radix point in octal literal"
	_ = 0b1e3  // ERROR "'e' exponent requires decimal mantissa"
	_ = 1p3    // ERROR "'p' exponent requires hexadecimal mantissa"
	_ = 1e+    // ERROR "exponent has no digits"
	_ = 0x1.8  // ERROR "hexadecimal mantissa requires a 'p' exponent"
	_ = 1__0   // ERROR "'_' must separate successive digits"
	_ = 1_.0   // ERROR "'_' must separate successive digits"
	_ = 089.5 + 089i + 0x_1 + 0_7 + .5e-1_0 + 0X1P-2
)
