package policy

// VectorBytes returns the size of the widest vectors that compiled code uses, or 0.
func (p *Policy) VectorBytes() int { return p.optimizing.Target().VectorBytes() }
