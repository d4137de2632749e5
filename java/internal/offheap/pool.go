package offheap

import (
	"errors"
	"math/bits"
)

// A Pool allocates and frees blocks, as malloc does. Large ones are mappings of their own; small
// ones are cut from shared mappings, and reused by size. The zero Pool is empty.
type Pool struct {
	// Used is the bytes in the blocks that are allocated.
	Used uint64

	sizes   map[uint64]uint64  // of the allocated blocks, by address
	regions map[uint64]*Region // by address
	free    [bits.UintSize][]uint64
}

// smallBlock is the size of the largest block that shares its mapping.
const smallBlock = granule / 4

// Allocate returns the address of size bytes, aligned to 16, or 0 if the system has none.
func (p *Pool) Allocate(size uint64) (address uint64) {
	if p.sizes == nil {
		p.sizes, p.regions = map[uint64]uint64{}, map[uint64]*Region{}
	}
	if size > smallBlock {
		address = p.mapping(size)
	} else {
		order := bits.Len64(max(size, 16) - 1)
		size, address = 1<<order, p.small(order)
	}
	if address != 0 {
		p.sizes[address], p.Used = size, p.Used+size
	}
	return address
}

func (p *Pool) small(order int) uint64 {
	free := &p.free[order]
	if len(*free) == 0 {
		base := p.mapping(granule)
		if base == 0 {
			return 0
		}
		for offset := uint64(0); offset < granule; offset += 1 << order {
			*free = append(*free, base+offset)
		}
	}
	address := (*free)[len(*free)-1]
	*free = (*free)[:len(*free)-1]
	return address
}

func (p *Pool) mapping(size uint64) uint64 {
	region, err := Reserve("native memory", 0, size)
	if err != nil {
		return 0
	}
	if commit(region.Base, region.Size) != nil {
		_ = region.Release() // the failure to report is the first
		return 0
	}
	p.regions[region.Base] = &region
	return region.Base
}

// Bytes returns the block at an address, or nothing if there is none.
func (p *Pool) Bytes(address uint64) []byte { return Slice[byte](address, int(p.sizes[address])) }

// Free frees the block at an address, if there is one.
func (p *Pool) Free(address uint64) error {
	size := p.sizes[address]
	delete(p.sizes, address)
	switch p.Used -= size; {
	case size > smallBlock:
		defer delete(p.regions, address)
		return p.regions[address].Release()
	case size > 0:
		order := bits.TrailingZeros64(size)
		p.free[order] = append(p.free[order], address)
	}
	return nil
}

// Close frees every block.
func (p *Pool) Close() (err error) {
	for _, region := range p.regions {
		err = errors.Join(err, region.Release())
	}
	*p = Pool{}
	return err
}
