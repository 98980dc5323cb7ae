// Uses of a setting are not counted.

package godebug

func registerMetric(string, func() uint64)    {}
func setNewIncNonDefault(func(string) func()) {}
