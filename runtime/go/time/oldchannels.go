package time

import "unsafe"

// syncTimer tells the runtime of a timer's channel, unless that is to behave as
// it did before Go 1.23. Both settings that ask for this are the same here.
func syncTimer(c chan Time) unsafe.Pointer {
	if old := asynctimerchan.Value(); old == "1" || old == "2" {
		asynctimerchan.IncNonDefault()
		return nil
	}
	return *(*unsafe.Pointer)(unsafe.Pointer(&c))
}
