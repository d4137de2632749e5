package flow

// A Set holds indices of local variables.
type Set []uint64

// Has reports whether a local is in the set.
func (s Set) Has(local int) bool { return s[local/64]&(1<<(local%64)) != 0 }

func (s Set) add(local int) { s[local/64] |= 1 << (local % 64) }

// include adds the members of other that are not in except, and reports whether s grew.
func (s Set) include(other, except Set) (grew bool) {
	for i, word := range other {
		if except != nil {
			word &^= except[i]
		}
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// analyzeLocals fills in liveness and loops.
func (b *Body) analyzeLocals(g *Graph) {
	words := b.MaxLocals/64 + 1
	arena := make(Set, 2*words*len(g.Blocks))
	written := func(block int32) Set { return arena[(2*int(block)+1)*words:][:words] }
	for i := range g.Blocks {
		block := &g.Blocks[i]
		block.Live = arena[2*i*words:][:words]
		writes := written(int32(i))
		for _, in := range b.Instructions[block.First:block.End] {
			access, width := LocalAccess(in.Op)
			if access&Reads != 0 && !writes.Has(int(in.Index)) {
				block.Live.add(int(in.Index))
			}
			if access&Writes != 0 {
				writes.add(int(in.Index))
				writes.add(int(in.Index) + width - 1)
			}
		}
		block.eachSuccessor(func(s int32) { g.HasLoops = g.HasLoops || int(s) <= i })
	}
	for again := true; again; {
		again = g.spreadLiveness(written) && g.HasLoops
	}
	if g.HasLoops {
		g.findLoops(words, written)
	}
}

func (g *Graph) spreadLiveness(written func(block int32) Set) (grew bool) {
	for i := int32(len(g.Blocks)) - 1; i >= 0; i-- {
		block := &g.Blocks[i]
		for _, s := range block.Successors {
			if s != Unwind && block.Live.include(g.Blocks[s].Live, written(i)) {
				grew = true
			}
		}
		// An exception may come before any of the block's writes.
		if block.Catch != Unwind && block.Live.include(g.Blocks[block.Catch].Live, nil) {
			grew = true
		}
	}
	return grew
}

// LiveAt reports whether a local's value just before an instruction of a block may be read.
// Far from the block's end it may say so of a dead one, since it looks only a little way ahead.
func (b *Body) LiveAt(g *Graph, block *Block, instruction int32, local int) bool {
	const lookAhead = 48
	if block.IsDispatch() {
		return block.Live.Has(local)
	}
	if block.Catch != Unwind && g.Blocks[block.Catch].Live.Has(local) {
		return true
	}
	for i := instruction; i < block.End; i++ {
		if i == instruction+lookAhead {
			return true
		}
		if in := &b.Instructions[i]; int(in.Index) == local {
			if access, _ := LocalAccess(in.Op); access != 0 {
				return access&Reads != 0
			}
		}
	}
	for _, s := range block.Successors {
		if g.Blocks[s].Live.Has(local) {
			return true
		}
	}
	return false
}
