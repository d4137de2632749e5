package jit

func defaultMemory() memory { return pagedMemory() }
