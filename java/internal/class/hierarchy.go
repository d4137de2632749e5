package class

import (
	"github.com/goblet-jit/goblet/java/internal/heap"
	"github.com/goblet-jit/goblet/java/internal/offheap"
)

// SubtypeTable returns the address of a table with a byte per class ID, which is 1 for the subtypes
// of target and 0 for other classes. An entry is final before an object of its class can exist, so
// any type check is one load, with no slow path. Only the pages in use take memory.
func (l *Loader) SubtypeTable(target *Class) uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.subtypeTableOf(target)
}

// ElementTable returns the address of a table with a word per class ID. For a class of arrays of
// references, the word is the SubtypeTable of its component.
func (l *Loader) ElementTable() uint64 { return l.elementTable }

func (l *Loader) subtypeTableOf(target *Class) uint64 {
	if target.subtypeTable == 0 {
		target.subtypeTable = l.config.Heap.Metadata.Allocate(heap.MaxClasses)
		for _, c := range l.Classes() {
			enterIfSubtype(c, target)
		}
		if target.IsArray() {
			l.arrayTargets = append(l.arrayTargets, target)
		}
	}
	return target.subtypeTable
}

func enterIfSubtype(c, target *Class) {
	if target.subtypeTable != 0 && c.IsSubtypeOf(target) {
		*offheap.At[byte](target.subtypeTable + uint64(c.ID)) = 1
	}
}

func (l *Loader) enterInHierarchy(c *Class) {
	for target := range c.Supertypes {
		enterIfSubtype(c, target)
	}
	if c.IsArray() {
		for _, target := range l.arrayTargets {
			enterIfSubtype(c, target)
		}
	}
	if c.Super != nil {
		c.Super.subtypes = append(c.Super.subtypes, c)
	}
	for _, direct := range c.Interfaces {
		direct.subtypes = append(direct.subtypes, c)
	}
}

// maxAnalyzed bounds the classes that UniqueTarget looks at.
const maxAnalyzed = 64

// UniqueTarget returns the method that a virtual call of m selects for every subtype of static that
// is loaded so far. It returns nil if there are several, none, or too many classes to look at.
func (l *Loader) UniqueTarget(static *Class, m *Method) *Method {
	l.mu.Lock()
	defer l.mu.Unlock()
	var unique *Method
	pending := append(make([]*Class, 0, maxAnalyzed), static)
	for i := 0; i < len(pending); i++ {
		c := pending[i]
		if len(pending)+len(c.subtypes) > maxAnalyzed {
			return nil
		}
		pending = append(pending, c.subtypes...)
		if c.IsInstantiable() {
			target, err := c.Select(m)
			if err != nil || unique != nil && target != unique {
				return nil
			}
			unique = target
		}
	}
	return unique
}
