// Data-independent timing is a mode of arm64 processors.

package subtle

func setDITEnabled() bool { return false }
func setDITDisabled()     {}
