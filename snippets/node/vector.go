package node

// Width is the size of the target's widest vectors in bytes, or 0 if it has none. A parameter of this type is constant,
// and a generated plugin supplies it.
type Width int

const maxLanes = 64

// A Vector is a value of several lanes. The lane count is a power of two, and a constant in a snippet.
type Vector[T Number] struct {
	lanes [maxLanes]T
	count int
}

// A Mask holds a boolean for each lane of a Vector[T].
type Mask[T Number] struct {
	bits  uint64
	count int
}

func vectorOf[T Number](count int, lane func(i int) T) Vector[T] {
	v := Vector[T]{count: count}
	for i := range count {
		v.lanes[i] = lane(i)
	}
	return v
}

func maskOf[T Number](count int, lane func(i int) bool) Mask[T] {
	m := Mask[T]{count: count}
	for i := range count {
		m.bits |= Select[uint64](lane(i), 1<<i, 0)
	}
	return m
}

// Broadcast returns a vector with x in every lane.
func Broadcast[T Number](x T, lanes int) Vector[T] { return vectorOf(lanes, func(int) T { return x }) }

// LoadVector returns the elements of s from an index on.
func LoadVector[T Number](s []T, index, lanes int) Vector[T] {
	return vectorOf(lanes, func(i int) T { return s[index+i] })
}

// PeekVector is LoadVector for lanes that may lie outside s, and is never checked. Such lanes hold anything,
// and the caller must know that their memory can be read: see [Misalignment]. As Go, they are zero.
func PeekVector[T Number](s []T, index, lanes int) Vector[T] {
	return vectorOf(lanes, func(i int) T {
		if uint(index+i) >= uint(len(s)) {
			return 0
		}
		return s[index+i]
	})
}

// Convert converts each lane to a wider or narrower integer type, as Go's conversion does.
func Convert[To, From Integer](v Vector[From]) Vector[To] {
	return vectorOf(v.count, func(i int) To { return To(v.lanes[i]) })
}

// Store writes the lanes to s from an index on.
func (v Vector[T]) Store(s []T, index int) {
	for i, lane := range v.lanes[:v.count] {
		s[index+i] = lane
	}
}

// Lane returns one lane, whose index must be constant.
func (v Vector[T]) Lane(index int) T { return v.lanes[:v.count][index] }

// First returns the first lanes of v, at least two.
func (v Vector[T]) First(lanes int) Vector[T] {
	return vectorOf(lanes, func(i int) T { return v.Lane(i) })
}

// With returns v with x in one lane, whose index must be constant.
func (v Vector[T]) With(index int, x T) Vector[T] {
	v.lanes[:v.count][index] = x
	return v
}

// Add returns the sums of the lanes.
func (v Vector[T]) Add(w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] + w.lanes[i] })
}

// Sub returns the differences of the lanes.
func (v Vector[T]) Sub(w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] - w.lanes[i] })
}

// Mul returns the products of the lanes.
func (v Vector[T]) Mul(w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] * w.lanes[i] })
}

// Min returns the lesser of each pair of lanes.
func (v Vector[T]) Min(w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return min(v.lanes[i], w.lanes[i]) })
}

// Max returns the greater of each pair of lanes.
func (v Vector[T]) Max(w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return max(v.lanes[i], w.lanes[i]) })
}

// And returns the bitwise and of integer lanes.
func And[T Integer](v, w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] & w.lanes[i] })
}

// Or returns the bitwise or of integer lanes.
func Or[T Integer](v, w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] | w.lanes[i] })
}

// Xor returns the bitwise exclusive or of integer lanes.
func Xor[T Integer](v, w Vector[T]) Vector[T] {
	return vectorOf(v.count, func(i int) T { return v.lanes[i] ^ w.lanes[i] })
}

// Sum adds up integer lanes.
func Sum[T Integer](v Vector[T]) (sum T) {
	for _, lane := range v.lanes[:v.count] {
		sum += lane
	}
	return sum
}

// Equal marks the lanes in which v and w are equal.
func (v Vector[T]) Equal(w Vector[T]) Mask[T] {
	return maskOf[T](v.count, func(i int) bool { return v.lanes[i] == w.lanes[i] })
}

// Less marks the lanes in which v is less than w.
func (v Vector[T]) Less(w Vector[T]) Mask[T] {
	return maskOf[T](v.count, func(i int) bool { return v.lanes[i] < w.lanes[i] })
}

// And marks the lanes that both masks mark.
func (m Mask[T]) And(n Mask[T]) Mask[T] { return Mask[T]{m.bits & n.bits, m.count} }

// Or marks the lanes that either mask marks.
func (m Mask[T]) Or(n Mask[T]) Mask[T] { return Mask[T]{m.bits | n.bits, m.count} }

// Not marks the lanes that m does not.
func (m Mask[T]) Not() Mask[T] { return Mask[T]{m.bits ^ (1<<m.count - 1), m.count} }

// Select takes the marked lanes from yes and the others from no.
func (m Mask[T]) Select(yes, no Vector[T]) Vector[T] {
	return vectorOf(m.count, func(i int) T { return Select(m.bits>>i&1 != 0, yes.lanes[i], no.lanes[i]) })
}

// Bits returns a word whose bit i is set if lane i is marked.
func (m Mask[T]) Bits() uint64 { return m.bits }

// Bytes returns the mask that marks each byte of each marked lane. Some CPUs gather the bits of bytes faster.
func (m Mask[T]) Bytes() Mask[uint8] {
	bytes := size[T]() / 8
	return maskOf[uint8](m.count*bytes, func(i int) bool { return m.bits>>(i/bytes)&1 != 0 })
}

// Any reports whether some lane is marked.
func (m Mask[T]) Any() bool { return m.bits != 0 }
