package rules_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/goblet-jit/goblet/canon"
	"github.com/goblet-jit/goblet/canon/internal/differ"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/canon/rules"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
)

// TestEveryConstantDivisorIsLowered tries every divisor of 8 bits and a sample of wider ones. A magic number that
// is wrong errs first beside the largest multiples of the divisor, so those are the dividends.
func TestEveryConstantDivisorIsLowered(t *testing.T) {
	c, err := canon.New(nil, canon.Config{Rules: rules.All()})
	if err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(*differ.Seed, 0))
	for _, typ := range []nodes.Type{nodes.I8, nodes.I16, nodes.I32, nodes.I64} {
		for i := range uint64(256 * *differ.Effort) {
			divisor := typ.Truncate(i)
			if typ != nodes.I8 && i > 32 {
				divisor = differ.Value(r, typ)
			}
			for _, op := range []nodes.Op{nodes.Div, nodes.Rem, nodes.UDiv, nodes.URem} {
				if divisor != 0 {
					checkDivision(t, c, op, typ, divisor)
				}
			}
		}
	}
}

func checkDivision(t *testing.T, c *canon.Canonicalizer, op nodes.Op, typ nodes.Type, divisor uint64) {
	signature := nodes.Signature{Params: []nodes.Type{typ, typ, typ}, Results: []nodes.Type{typ, typ, nodes.Bool}}
	b := nodes.NewBuilder(nodes.NewGraph(nil, "divide", signature), nil)
	divide := func(x nodes.ID) nodes.ID { return b.Op(op, x, b.Const(typ, divisor)) }
	b.Return(divide(b.Param(0)), divide(b.UShr(b.Param(1), b.Int(typ, 1))), b.Eq(divide(b.Param(2)), b.Int(typ, 0)))
	before, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	after := before.Clone()
	if err := errors.Join(c.Run(after, rule.Simplify), c.Run(after, rule.Lower)); err != nil {
		t.Fatal(err)
	}
	for n := range after.Nodes() {
		if after.Is(n, nodes.Divides) || after.Op(n) == nodes.Guard {
			t.Fatalf("%v by %v %d is not lowered:\n%s", op, typ, divisor, nodes.Format(after))
		}
	}
	original, err := eval.Prepare(before, eval.Config{})
	lowered, loweredErr := eval.Prepare(after, eval.Config{})
	if err := errors.Join(err, loweredErr); err != nil {
		t.Fatal(err)
	}
	all, magnitude := typ.Truncate(^uint64(0)), uint64(max(typ.Signed(divisor), -typ.Signed(divisor)))
	top := all / 2 / magnitude * magnitude
	for _, near := range []uint64{0, divisor, -divisor, top, -top, all / divisor * divisor, all / 2} {
		for _, x := range []uint64{near - 1, near, near + 1} {
			args := []uint64{typ.Truncate(x), typ.Truncate(x << 1), typ.Truncate(x)}
			var want, got [3]uint64
			if err := errors.Join(original.Run(nil, args, want[:]), lowered.Run(nil, args, got[:])); err != nil || got != want {
				t.Fatalf("%v of %#x by %v %#x: got %#x, want %#x (%v)", op, args[0], typ, divisor, got, want, err)
			}
		}
	}
}
