package debug

func WriteHeapDump(fd uintptr) { panic("debug.WriteHeapDump is not supported by glassgo") }
