package goblet

// builtinPhases returns the optimizing phases in order.
func builtinPhases() []Phase { return nil }
