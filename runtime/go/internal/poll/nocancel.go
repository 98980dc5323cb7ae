package poll

// Only Windows cancels an operation that is under way.
func runtime_pollWaitCanceled(ctx uintptr, mode int) {}
