// How many goroutines run at once. In a container that may use two cores of
// sixty-four, running sixty-four would only have the kernel throttle them all.

package runtime

import (
	"internal/runtime/cgroup"
	"internal/strconv"
	_ "unsafe" // for go:linkname
)

// GOMAXPROCS sets how many goroutines may run at once, unless n < 1, and
// returns the previous number.
func GOMAXPROCS(n int) int

// NumCPU returns how many processors the program could use when it started.
func NumCPU() int

// SetDefaultGOMAXPROCS sets GOMAXPROCS to the number of usable processors, or
// to the cgroup's limit on CPU time if that is less.
func SetDefaultGOMAXPROCS() { GOMAXPROCS(defaultProcessors(NumCPU())) }

func init() {
	if chosen, _ := strconv.Atoi(startingEnv("GOMAXPROCS")); chosen <= 0 {
		SetDefaultGOMAXPROCS()
	}
}

func defaultProcessors(usable int) int {
	const fewest = 2 // so that a program behaves as it does on a real machine
	if usable <= fewest || godebugValue("containermaxprocs") == "0" {
		return usable
	}
	group, err := cgroup.OpenCPU(make([]byte, cgroup.ScratchSize))
	if err != nil {
		return usable
	}
	defer group.Close()
	cores, isLimited, err := cgroup.ReadCPULimit(group)
	if err != nil || !isLimited {
		return usable
	}
	whole := int(cores)
	if float64(whole) < cores {
		whole++
	}
	return min(usable, max(whole, fewest))
}

//go:linkname cgroupThrow internal/runtime/cgroup.throw
func cgroupThrow(message string) { fatal(message) }
