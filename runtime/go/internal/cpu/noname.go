// Nothing calls Initialize, so the processor has no features, and no name.

package cpu

func Name() string { return "" }
