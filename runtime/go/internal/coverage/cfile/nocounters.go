package cfile

import "internal/coverage/rtcov"

// No program is instrumented for coverage.
func getCovCounterList() []rtcov.CovCounterBlob { return nil }
