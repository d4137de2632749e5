package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
)

func hasVectors(t *testing.T) bool {
	h := newHarness(t)
	h.check("fill", func(k kernel) {
		k.For(k.i32(0), k.n, func(i nodes.ID) { k.store(0, i, k.k) })
		k.result(k.n)
	})
	return !strings.Contains(fmt.Sprint(h.notes), "the target has no vectors")
}

// counts says how many nodes of some ops a kernel has once it is optimized.
type counts map[nodes.Op]int

func expect(t *testing.T, name string, want counts, write func(kernel), options ...goblet.Option) {
	t.Helper()
	g := newHarness(t, options...).check(name, write)
	for op, n := range want {
		if got := count(g, op); got != n {
			t.Errorf("%s has %d %v, want %d\n%v", name, got, op, n, g)
		}
	}
}

func TestConditions(t *testing.T) {
	expect(t, "an implied test", counts{nodes.If: 1}, func(k kernel) {
		k.If(k.Gt(k.k, k.i32(10)), func() {
			k.If(k.Gt(k.k, k.i32(5)), func() { k.store(0, k.n, k.k) })
		})
		k.result(k.n)
	})
	expect(t, "a remainder of what is not negative", counts{nodes.Rem: 0}, func(k kernel) {
		k.If(k.Ge(k.k, k.i32(0)), func() { k.store(0, k.n, k.Rem(k.k, k.i32(8))) })
		k.result(k.n)
	})
	expect(t, "a test for the -1 of an index that is not in range", counts{nodes.Select: 0, nodes.Lt: 0}, func(k kernel) {
		index := k.Select(k.Below(k.k, k.length(0)), k.k, k.i32(-1))
		k.If(k.Lt(index, k.i32(0)), func() { k.store(1, k.n, k.n) })
		k.result(k.n)
	})
	expect(t, "a tested divisor", counts{nodes.Guard: 0}, func(k kernel) {
		k.If(k.Eq(k.k, k.i32(0)), func() { k.result(k.n) })
		k.result(k.Div(k.n, k.k))
	})
	expect(t, "an index below the shorter length", counts{nodes.Guard: 2}, func(k kernel) {
		k.For(k.i32(1), k.Min(k.length(0), k.length(1)), func(i nodes.ID) {
			k.store(0, i, k.load(nodes.I32, 1, k.plus(i, -1)))
		})
		k.result(k.n)
	}, goblet.Disable("loops"))
}

func TestMemory(t *testing.T) {
	expect(t, "a load after a store", counts{nodes.Load: 1, nodes.Store: 1}, func(k kernel) {
		k.store(0, k.n, k.i32(5))
		k.store(0, k.n, k.Add(k.load(nodes.I32, 0, k.n), k.k))
		k.result(k.load(nodes.I32, 0, k.n))
	})
	expect(t, "a store that may alias", counts{nodes.Load: 3}, func(k kernel) {
		k.store(0, k.n, k.k)
		k.store(1, k.n, k.n)
		k.result(k.load(nodes.I32, 0, k.n))
	})
	expect(t, "a store that a trap can show", counts{nodes.Store: 2}, func(k kernel) {
		k.store(0, k.n, k.k)
		k.store(0, k.n, k.Div(k.n, k.k))
		k.result(k.n)
	})
}

func TestWideAccesses(t *testing.T) {
	for _, word := range []nodes.Type{nodes.I32, nodes.I64} {
		for size := 2; size <= word.Size(); size *= 2 {
			for _, bigEndian := range []bool{false, true} {
				shift := func(k kernel, i int) nodes.ID {
					if bigEndian {
						i = size - 1 - i
					}
					return k.Int(word, int64(8*i))
				}
				name := fmt.Sprint(size, " bytes of ", word, ", big-endian ", bigEndian)
				for _, op := range []nodes.Op{nodes.Or, nodes.Add} {
					expect(t, "loading "+name, counts{nodes.Load: 2}, func(k kernel) {
						value, at := k.Int(word, 0), k.plus(k.n, -7)
						for i := range size {
							part := k.And(k.Resize(word, k.load(nodes.I8, 0, k.plus(at, int64(i))), true), k.Int(word, 0xFF))
							value = k.Op(op, value, k.Shl(part, shift(k, i)))
						}
						k.result(value)
					})
				}
				// The copy for a failing bounds check keeps all stores but the last.
				expect(t, "storing "+name, counts{nodes.Store: size}, func(k kernel) {
					value, at := k.Mul(k.Resize(word, k.k, true), k.Int(word, 0x123456789)), k.plus(k.n, 1-int64(size))
					for i := range size {
						k.store(0, k.plus(at, int64(i)), k.Resize(nodes.I8, k.Shr(value, shift(k, i)), true))
					}
					k.result(k.n)
				})
			}
		}
	}
}

func TestPack(t *testing.T) {
	scale := func(from, offset int) func(kernel) {
		return func(k kernel) {
			k.If(k.Lt(k.Min(k.length(0), k.length(from)), k.i32(6)), func() { k.result(k.k) })
			for i := range int64(4) {
				x := k.load(nodes.I32, from, k.i32(i+int64(offset)))
				k.store(0, k.i32(i+1), k.plus(k.Xor(x, k.k), i+5))
			}
			k.result(k.n)
		}
	}
	packed := 4
	if hasVectors(t) {
		packed = 1
	}
	expect(t, "in place", counts{nodes.Store: packed}, scale(0, 1))
	expect(t, "from further on", counts{nodes.Store: packed}, scale(0, 2))
	expect(t, "from what was just stored", counts{nodes.Store: 4}, scale(0, 0))
	expect(t, "from an array that may be the same", counts{nodes.Store: 4}, scale(1, 0))
}

func TestClosedForms(t *testing.T) {
	for _, word := range []nodes.Type{nodes.I32, nodes.I64} {
		width := int64(word.Width())
		constant := func(k kernel, value int64) nodes.ID { return k.Int(word, value) }
		shiftBy := func(op nodes.Op, count int64) func(kernel, nodes.ID) nodes.ID {
			return func(k kernel, x nodes.ID) nodes.ID { return k.Op(op, x, constant(k, count)) }
		}
		above := func(limit int64) func(kernel, nodes.ID) nodes.ID {
			return func(k kernel, x nodes.ID) nodes.ID { return k.Gt(x, constant(k, limit)) }
		}
		nonZero := func(k kernel, x nodes.ID) nodes.ID { return k.Ne(x, constant(k, 0)) }
		lowBit := func(k kernel, x nodes.ID) nodes.ID { return k.And(x, constant(k, 1)) }
		one := func(k kernel, _ nodes.ID) nodes.ID { return constant(k, 1) }
		clearLowest := func(k kernel, x nodes.ID) nodes.ID { return k.And(x, k.plus(x, -1)) }
		for name, loop := range map[string]struct {
			goesOn, next, gain func(kernel, nodes.ID) nodes.ID
			set                int64 // bits that keep the loop from being endless
			stays              bool
		}{
			"bits one by one":    {goesOn: nonZero, next: clearLowest, gain: one},
			"bits of a positive": {goesOn: above(0), next: clearLowest, gain: one},
			"bits by shifting":   {goesOn: nonZero, next: shiftBy(nodes.UShr, 1), gain: lowBit},
			"length":             {goesOn: nonZero, next: shiftBy(nodes.UShr, 1), gain: one},
			"length in sevens":   {goesOn: nonZero, next: shiftBy(nodes.UShr, 7), gain: one},
			"logarithm":          {goesOn: above(1), next: shiftBy(nodes.Shr, 1), gain: one},
			"halving":            {goesOn: above(0), next: shiftBy(nodes.Div, 2), gain: lowBit},
			"leftwards":          {goesOn: nonZero, next: shiftBy(nodes.Shl, 1), gain: one},
			"trailing zeros": {
				goesOn: func(k kernel, x nodes.ID) nodes.ID { return k.Eq(lowBit(k, x), constant(k, 0)) },
				next:   shiftBy(nodes.Shr, 1), gain: one, set: 1 << 20,
			},
			"leading zeros":         {goesOn: above(-1), next: shiftBy(nodes.Shl, 1), gain: one, set: 4},
			"until it divides away": {goesOn: nonZero, next: shiftBy(nodes.Div, 4), gain: one, stays: true},
		} {
			want := counts{nodes.If: 0}
			if loop.stays {
				want = nil
			}
			expect(t, fmt.Sprint(name, " in ", word), want, func(k kernel) {
				x := k.Var(k.Or(k.Mul(k.Resize(word, k.k, true), k.Resize(word, k.n, true)), constant(k, loop.set)))
				total := k.Var(constant(k, 3))
				k.While(func() nodes.ID { return loop.goesOn(k, k.Get(x)) }, func() {
					k.Set(total, k.Add(k.Get(total), loop.gain(k, k.Get(x))))
					k.Set(x, loop.next(k, k.Get(x)))
				})
				k.result(k.Add(k.Get(total), k.Shl(k.Get(x), constant(k, 8))))
			})
		}
		expect(t, fmt.Sprint("trailing zeros behind a test in ", word), counts{nodes.Phi: 0}, func(k kernel) {
			x, total := k.Var(k.Resize(word, k.k, true)), k.Var(k.i32(0))
			k.If(k.Not(nonZero(k, k.Get(x))), func() { k.result(k.n) })
			k.While(func() nodes.ID { return k.Eq(lowBit(k, k.Get(x)), constant(k, 0)) }, func() {
				k.Set(total, k.plus(k.Get(total), 1))
				k.Set(x, k.UShr(k.Get(x), constant(k, 1)))
			})
			k.result(k.Get(total))
		})
		for name, gain := range map[string]func(k kernel, i, x nodes.ID) nodes.ID{
			"an invariant": func(_ kernel, _, x nodes.ID) nodes.ID { return x },
			"the counter":  func(k kernel, i, _ nodes.ID) nodes.ID { return k.Resize(word, i, true) },
			"a multiple":   func(k kernel, i, x nodes.ID) nodes.ID { return k.plus(k.Mul(k.Resize(word, i, true), x), 5) },
		} {
			expect(t, fmt.Sprint("a sum of ", name, " in ", word), counts{nodes.If: 0}, func(k kernel) {
				total := k.Var(constant(k, 3))
				k.For(k.i32(-3), k.n, func(i nodes.ID) { k.Set(total, k.Add(k.Get(total), gain(k, i, k.Resize(word, k.k, true)))) })
				k.result(k.Get(total))
			})
		}
		for op, step := range map[nodes.Op]func(k kernel, total, bit nodes.ID) nodes.ID{
			nodes.PopCount:   func(k kernel, total, bit nodes.ID) nodes.ID { return k.Add(total, bit) },
			nodes.BitReverse: func(k kernel, total, bit nodes.ID) nodes.ID { return k.Or(k.Shl(total, constant(k, 1)), bit) },
		} {
			expect(t, fmt.Sprint(op, " bit by bit in ", word), counts{nodes.If: 0, op: 1}, func(k kernel) {
				x, total := k.Mul(k.Resize(word, k.k, true), constant(k, 0x123456789)), k.Var(constant(k, 0))
				k.For(k.i32(0), k.i32(width), func(i nodes.ID) {
					k.Set(total, step(k, k.Get(total), lowBit(k, k.UShr(x, k.Resize(word, i, false)))))
				})
				k.result(k.Get(total))
			})
		}
	}
}

func TestScalarLoops(t *testing.T) {
	for _, op := range []nodes.Op{nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem} {
		for _, word := range []nodes.Type{nodes.I32, nodes.I64} {
			for _, scale := range []int64{1, 1 << 32, 0x1234_5678_9ABC_DEF1} {
				expect(t, fmt.Sprint(op, " of ", word, " by an invariant"), counts{nodes.Return: 1}, func(k kernel) {
					divisor := k.Resize(word, k.Mul(k.Resize(nodes.I64, k.k, true), k.Int(nodes.I64, scale|scale>>32&1)), true)
					k.For(k.i32(0), k.n, func(i nodes.ID) { k.store(1, i, k.Op(op, k.load(word, 0, i), divisor)) })
					k.result(k.n)
				})
			}
		}
	}
	// One load before the copy, one in the loop that is left for failing checks, and the length in each.
	expect(t, "a running sum in place", counts{nodes.Load: 4}, func(k kernel) {
		k.For(k.i32(1), k.n, func(i nodes.ID) { k.store(0, i, k.Add(k.load(nodes.I32, 0, k.plus(i, -1)), k.k)) })
		k.result(k.n)
	})
}

func TestBalanceAddsTheCarriedValueLast(t *testing.T) {
	g := newHarness(t, goblet.Disable("loops")).check("a hash", func(k kernel) {
		hash := k.Var(k.k)
		k.For(k.i32(0), k.n, func(i nodes.ID) {
			k.Set(hash, k.Add(k.Add(k.Op(nodes.Rol, k.Get(hash), k.i32(5)), k.load(nodes.I32, 0, i)), k.load(nodes.I32, 1, i)))
		})
		k.result(k.Get(hash))
	})
	for n := range g.Nodes() {
		if g.Op(n) == nodes.Add && g.Op(g.Arg(n, 0)) == nodes.Load && g.Op(g.Arg(n, 1)) == nodes.Load {
			return
		}
	}
	t.Errorf("the loads are not added first:\n%v", g)
}

func TestALoopThatCarriesAnEarlierLoopsPhi(t *testing.T) {
	expect(t, "two loops", counts{nodes.Return: 1}, func(k kernel) {
		first, second := k.Var(k.k), k.Var(k.n)
		k.For(k.i32(0), k.n, func(i nodes.ID) { k.Set(first, k.Mul(k.load(nodes.I32, 0, i), k.Not(k.Get(first)))) })
		k.For(k.i32(0), k.n, func(i nodes.ID) {
			k.store(1, i, k.Get(second))
			k.Set(second, k.Get(first))
		})
		k.result(k.Get(second))
	})
}

func TestAKeptElementThatChoosesTheNext(t *testing.T) {
	expect(t, "a chain of choices", counts{nodes.Return: 1}, func(k kernel) {
		kept, sum := k.Var(k.k), k.Var(k.n)
		k.For(k.i32(0), k.n, func(i nodes.ID) {
			k.Set(sum, k.Add(k.Get(sum), k.Get(kept)))
			k.IfElse(k.Lt(k.Get(kept), k.i32(1)),
				func() { k.Set(kept, k.load(nodes.I32, 0, i)) },
				func() { k.Set(kept, k.load(nodes.I32, 1, i)) })
		})
		k.result(k.Get(sum))
	}, goblet.WithSlack())
}

func TestLoopsAreReshaped(t *testing.T) {
	expect(t, "a nest of few trips", counts{nodes.Phi: 0, nodes.Store: 6}, func(k kernel) {
		k.For(k.i32(0), k.i32(2), func(i nodes.ID) {
			k.For(k.i32(0), k.i32(3), func(j nodes.ID) { k.store(0, k.Add(k.Mul(i, k.n), k.Mul(j, k.k)), k.k) })
		})
		k.result(k.n)
	})
	column := func(k kernel) {
		k.For(k.i32(0), k.n, func(i nodes.ID) { k.store(0, k.Mul(i, k.k), k.n) })
		k.result(k.n)
	}
	expect(t, "a product of the counter", counts{nodes.Mul: 0}, column, goblet.Disable("loops"))

	h := newHarness(t, goblet.WithSlack())
	h.check("a bound in another array", func(k kernel) {
		i := k.Var(k.i32(0))
		k.While(func() nodes.ID { return k.Lt(k.Get(i), k.And(k.load(nodes.I32, 1, k.And(k.k, k.i32(3))), k.i32(63))) }, func() {
			k.store(0, k.Get(i), k.n)
			k.Set(i, k.plus(k.Get(i), 1))
		})
		k.result(k.Get(i))
	})
	if hasVectors(t) && !strings.Contains(fmt.Sprint(h.notes), "loop vectorized") {
		t.Errorf("a bound in another array: %v", h.notes)
	}
}

func TestOtherSpellingsVectorize(t *testing.T) {
	vectors := hasVectors(t)
	for name, write := range map[string]func(k kernel){
		"a search for a sentinel": func(k kernel) {
			i := k.Var(k.And(k.k, k.i32(3)))
			k.While(func() nodes.ID { return k.Ne(k.load(nodes.I8, 0, k.Get(i)), k.Int(nodes.I8, 0)) }, func() { k.Set(i, k.plus(k.Get(i), 1)) })
			k.result(k.Get(i))
		},
		"a copy up to and with a sentinel": func(k kernel) {
			i := k.Var(k.And(k.k, k.i32(3)))
			k.While(func() nodes.ID {
				k.store(1, k.Get(i), k.load(nodes.I8, 0, k.Get(i)))
				return k.Ne(k.load(nodes.I8, 0, k.Get(i)), k.Int(nodes.I8, 0))
			}, func() { k.Set(i, k.plus(k.Get(i), 1)) })
			k.result(k.Get(i))
		},
		"a sum in a field": func(k kernel) {
			k.setField(1, k.k)
			k.For(k.i32(0), k.n, func(i nodes.ID) { k.setField(1, k.Add(k.field(1), k.load(nodes.I32, 0, i))) })
			k.result(k.n)
		},
		"a search whose counter is a field": func(k kernel) {
			k.setField(1, k.And(k.k, k.i32(3)))
			k.While(func() nodes.ID { return k.Ne(k.load(nodes.I8, 0, k.field(1)), k.Int(nodes.I8, 0)) }, func() { k.setField(1, k.plus(k.field(1), 1)) })
			k.result(k.n)
		},
		"a count of words, with a flag": func(k kernel) {
			words, inside := k.Var(k.i32(0)), k.Var(k.i32(0))
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				k.IfElse(k.Eq(k.load(nodes.I8, 0, i), k.Int(nodes.I8, 0)), func() { k.Set(inside, k.i32(0)) }, func() {
					k.If(k.Eq(k.Get(inside), k.i32(0)), func() {
						k.Set(inside, k.i32(1))
						k.Set(words, k.plus(k.Get(words), 1))
					})
				})
			})
			k.result(k.Get(words))
		},
		"a hash by rising powers": func(k kernel) {
			sum, power := k.Var(k.i32(0)), k.Var(k.k)
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				k.Set(sum, k.Add(k.Get(sum), k.Mul(k.load(nodes.I32, 0, i), k.Get(power))))
				k.Set(power, k.Mul(k.Get(power), k.i32(31)))
			})
			k.result(k.Xor(k.Get(sum), k.Get(power)))
		},
		"a congruential generator, filling downward": func(k kernel) {
			seed, i := k.Var(k.n), k.Var(k.n)
			k.While(func() nodes.ID { return k.Gt(k.Get(i), k.i32(0)) }, func() {
				k.Set(i, k.plus(k.Get(i), -1))
				k.Set(seed, k.plus(k.Mul(k.Get(seed), k.k), 12345))
				k.store(0, k.Get(i), k.Get(seed))
			})
			k.result(k.Get(seed))
		},
		"differences from a kept element": func(k kernel) {
			last := k.Var(k.k)
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				x := k.load(nodes.I32, 0, i)
				k.store(1, i, k.Sub(x, k.Get(last)))
				k.Set(last, x)
			})
			k.result(k.Get(last))
		},
		"the place of the largest, by its index alone": func(k kernel) {
			best := k.Var(k.And(k.k, k.i32(7)))
			k.For(k.i32(1), k.length(0), func(i nodes.ID) {
				k.If(k.Gt(k.load(nodes.I32, 0, i), k.load(nodes.I32, 0, k.Get(best))), func() { k.Set(best, i) })
			})
			k.result(k.Get(best))
		},
		"the largest float": func(k kernel) {
			largest := k.Var(k.Float(nodes.F32, -1))
			k.For(k.i32(0), k.n, func(i nodes.ID) { k.Set(largest, k.Max(k.Get(largest), k.load(nodes.F32, 0, i))) })
			k.result(k.Convert(nodes.FloatToInt, nodes.I64, k.Mul(k.Get(largest), k.Float(nodes.F32, 1e-20))))
		},
		"the largest float, by a test that is rarely true": func(k kernel) {
			largest, place := k.Var(k.Float(nodes.F64, -1)), k.Var(k.i32(-1))
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				x, larger, done := k.load(nodes.F64, 0, i), k.Label(), k.Label()
				k.Branch(k.Gt(x, k.Get(largest)), 0.01, larger, done)
				k.Bind(larger)
				k.Set(largest, x)
				k.Set(place, i)
				k.Bind(done)
			})
			k.Return(k.Add(k.Convert(nodes.Reinterpret, nodes.I64, k.Get(largest)), k.Resize(nodes.I64, k.Get(place), true)))
		},
		"the least float, where a NaN is taken": func(k kernel) {
			least := k.Var(k.Float(nodes.F32, 1))
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				x := k.load(nodes.F32, 0, i)
				k.Set(least, k.Select(k.Lt(k.Get(least), x), k.Get(least), x))
			})
			k.result(k.Convert(nodes.Reinterpret, nodes.I32, k.Get(least)))
		},
		"the greatest in the else of the least": func(k kernel) {
			least, most := k.Var(k.k), k.Var(k.n)
			k.For(k.i32(0), k.n, func(i nodes.ID) {
				x := k.load(nodes.I32, 0, i)
				k.IfElse(k.Lt(x, k.Get(least)), func() { k.Set(least, x) }, func() {
					k.If(k.Gt(x, k.Get(most)), func() { k.Set(most, x) })
				})
			})
			k.result(k.Sub(k.Get(most), k.Get(least)))
		},
		"every third element": func(k kernel) {
			sum := k.Var(k.k)
			k.For(k.i32(0), k.Shr(k.n, k.i32(2)), func(i nodes.ID) {
				k.Set(sum, k.Add(k.Mul(k.Get(sum), k.k), k.load(nodes.I32, 0, k.Mul(i, k.i32(3)))))
			})
			k.result(k.Get(sum))
		},
		"every other element": func(k kernel) {
			k.For(k.i32(0), k.Shr(k.n, k.i32(1)), func(i nodes.ID) { k.store(0, k.Add(i, i), k.k) })
			k.result(k.n)
		},
		"words into bytes": func(k kernel) {
			k.For(k.i32(0), k.Shr(k.n, k.i32(2)), func(i nodes.ID) {
				word := k.load(nodes.I32, 0, i)
				for j := range int64(4) {
					k.store(1, k.plus(k.Mul(i, k.i32(4)), j), k.Resize(nodes.I8, k.UShr(word, k.i32(24-8*j)), true))
				}
			})
			k.result(k.n)
		},
	} {
		h := newHarness(t, goblet.WithSlack())
		if h.check(name, write); vectors && !strings.Contains(fmt.Sprint(h.notes), "loop vectorized") {
			t.Errorf("%s: %v", name, h.notes)
		}
	}
}

func TestIdiomsVectorize(t *testing.T) {
	wide := func(k kernel, t nodes.Type, array int, i nodes.ID) nodes.ID {
		return k.Resize(max(t, nodes.I32), k.load(t, array, i), true)
	}
	idioms := map[string]func(k kernel, t nodes.Type, i nodes.ID, total, place nodes.Var){
		"count": func(k kernel, t nodes.Type, i nodes.ID, _, place nodes.Var) {
			k.If(k.Eq(wide(k, t, 0, i), k.Resize(max(t, nodes.I32), k.k, true)), func() { k.Set(place, k.plus(k.Get(place), 1)) })
		},
		"hash": func(k kernel, t nodes.Type, i nodes.ID, _, place nodes.Var) {
			k.Set(place, k.Add(k.Mul(k.Get(place), k.i32(31)), k.Resize(nodes.I32, wide(k, t, 0, i), true)))
		},
		"mismatch": func(k kernel, t nodes.Type, i nodes.ID, _, _ nodes.Var) {
			k.If(k.Ne(wide(k, t, 0, i), wide(k, t, 1, i)), func() { k.result(i) })
		},
		"place of the smallest": func(k kernel, t nodes.Type, i nodes.ID, total, place nodes.Var) {
			x := wide(k, t, 0, i)
			k.If(k.Lt(x, k.Get(total)), func() { k.Set(total, x); k.Set(place, i) })
		},
		"map": func(k kernel, t nodes.Type, i nodes.ID, _, _ nodes.Var) {
			x := wide(k, t, 0, i)
			letter := k.And(k.Ge(x, k.Int(k.Type(x), 'a')), k.Le(x, k.Int(k.Type(x), 'z')))
			k.store(1, i, k.Resize(t, k.Select(letter, k.plus(x, -32), x), true))
		},
		"narrow sum": func(k kernel, t nodes.Type, i nodes.ID, _, place nodes.Var) {
			sum := k.Add(k.Get(place), k.Resize(nodes.I32, wide(k, t, 0, i), true))
			k.Set(place, k.Resize(nodes.I32, k.Resize(nodes.I8, sum, true), true))
		},
		"running sums": func(k kernel, t nodes.Type, i nodes.ID, total, _ nodes.Var) {
			k.Set(total, k.Add(k.Get(total), wide(k, t, 0, i)))
			k.store(1, i, k.Resize(t, k.Get(total), true))
		},
		"reversed copy": func(k kernel, t nodes.Type, i nodes.ID, _, _ nodes.Var) {
			k.store(1, k.Sub(k.plus(k.n, -1), i), k.load(t, 0, i))
		},
	}
	vectors := hasVectors(t)
	for name, body := range idioms {
		for _, element := range []nodes.Type{nodes.I8, nodes.I16, nodes.I32, nodes.I64} {
			h := newHarness(t, goblet.WithSlack())
			h.check(fmt.Sprint(name, " of ", element), func(k kernel) {
				total, place := k.Var(k.Resize(max(element, nodes.I32), k.k, true)), k.Var(k.i32(-1))
				k.For(k.i32(0), k.n, func(i nodes.ID) { body(k, element, i, total, place) })
				k.result(k.Add(k.Resize(nodes.I32, k.Get(total), true), k.Shl(k.Get(place), k.i32(9))))
			})
			if vectors && !strings.Contains(fmt.Sprint(h.notes), "loop vectorized") {
				t.Errorf("%s of %v: %v", name, element, h.notes)
			}
		}
	}
}
