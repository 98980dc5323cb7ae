// GOAMD64 limits the instructions, and no level fuses a multiply with an add.
//
// RUN: env GOAMD64=v1 glassgo asm %s | FileCheck --check-prefix=V1 %s
// RUN: env GOAMD64=v3 glassgo asm %s | FileCheck --check-prefix=V3 %s
// V1: {{ }}mulsd
// V1: {{ }}addsd
// V3: vmulsd
// V3: vaddsd

package p

func MulAdd(a, b, c float64) float64 { return a*b + c }
