package debug

// An executable carries no build information.
func modinfo() string { return "" }

func WriteHeapDump(fd uintptr) { panic("debug.WriteHeapDump is not supported by glassgo") }
