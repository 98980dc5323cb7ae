package math

// Exp is in runtime/kernels/Exponential.cpp.
func Exp(x float64) float64
