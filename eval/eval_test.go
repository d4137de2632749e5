package eval_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
)

func Example() {
	g := nodes.NewGraph(nil, "sum", nodes.Signature{Params: []nodes.Type{nodes.I32}, Results: []nodes.Type{nodes.I32}})
	b := nodes.NewBuilder(g, nil)
	sum := b.Var(b.Int(nodes.I32, 0))
	b.For(b.Int(nodes.I32, 0), b.Param(0), func(i nodes.ID) { b.Set(sum, b.Add(b.Get(sum), i)) })
	b.Return(b.Get(sum))
	if _, err := b.Finish(); err != nil {
		fmt.Println(err)
	}
	fmt.Println(eval.Run(g, nil, 101))
	// Output: [5050] <nil>
}

type types = []nodes.Type

func prepare(t *testing.T, config eval.Config, params, results types, build func(b *nodes.Builder)) *eval.Program {
	t.Helper()
	b := nodes.NewBuilder(nodes.NewGraph(nil, "f", nodes.Signature{Params: params, Results: results}), nil)
	build(b)
	g, err := b.Finish()
	if err != nil {
		t.Fatal(err)
	}
	p, err := eval.Prepare(g, config)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func expect(t *testing.T, p *eval.Program, rt eval.Runtime, args []uint64, want ...uint64) {
	t.Helper()
	got := make([]uint64, len(want))
	if err := p.Run(rt, args, got); err != nil || !slices.Equal(got, want) {
		t.Errorf("%v gives %#x, %v; want %#x", args, got, err, want)
	}
}

// host is a Runtime made of functions.
type host struct {
	call func(caller *eval.Frame, args, results []uint64) error
	poll error
}

func (h host) Call(caller *eval.Frame, _ uint64, args, results []uint64) error {
	return h.call(caller, args, results)
}

func (h host) Allocate(_ *eval.Frame, class uint64, length int64) (uint64, error) {
	return class + uint64(length), nil
}

func (h host) Poll() error { return h.poll }

func TestJavaArithmetic(t *testing.T) {
	f64, nan, minusZero := math.Float64bits, math.Float64bits(math.NaN()), uint64(1)<<63
	for _, c := range []struct {
		op       nodes.Op
		from, to nodes.Type
		args     []uint64
		want     uint64
	}{
		{nodes.Div, nodes.I32, nodes.I32, []uint64{1 << 31, 0xffffffff}, 1 << 31},
		{nodes.Rem, nodes.I8, nodes.I8, []uint64{0xf9, 2}, 0xff},
		{nodes.Shl, nodes.I32, nodes.I32, []uint64{1, 32}, 1},
		{nodes.Shr, nodes.I16, nodes.I16, []uint64{0x8000, 0xffff}, 0xffff},
		{nodes.MulHigh, nodes.I64, nodes.I64, []uint64{math.MaxUint64, 1}, math.MaxUint64},
		{nodes.Compress, nodes.I32, nodes.I32, []uint64{0xcafebabe, 0xff00fff0}, 0xcabab},
		{nodes.Expand, nodes.I32, nodes.I32, []uint64{0xcabab, 0xff00fff0}, 0xca00bab0},
		{nodes.FloatToInt, nodes.F64, nodes.I32, []uint64{f64(1e10)}, math.MaxInt32},
		{nodes.FloatToInt, nodes.F64, nodes.I64, []uint64{nan}, 0},
		{nodes.IntToFloat, nodes.I64, nodes.F32, []uint64{1<<60 + 1<<36 + 1}, uint64(math.Float32bits(1<<60 + 1<<37))},
		{nodes.Min, nodes.F64, nodes.F64, []uint64{0, minusZero}, minusZero},
		{nodes.Max, nodes.F64, nodes.F64, []uint64{f64(math.Inf(1)), nan}, 0x7ff8 << 48},
		{nodes.Rem, nodes.F64, nodes.F64, []uint64{f64(5.5), f64(2)}, f64(1.5)},
	} {
		got, err := eval.Meanings(nil).Lookup(nil, c.op, c.from)(eval.Operation{Type: c.to, Args: c.args})
		if err != nil || got != c.want {
			t.Errorf("%v of %v %#x is %#x, %v; want %#x", c.op, c.from, c.args, got, err, c.want)
		}
	}
}

func TestFloat32FMARoundsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	fma := eval.Meanings(nil).Lookup(nil, nodes.FMA, nodes.F32)
	exact := func(f float32) *big.Float { return big.NewFloat(float64(f)).SetPrec(400) }
	for range 20000 {
		// The product is often a tie, which the tiny addend breaks.
		x, y, z := float32(r.IntN(1<<13)+1), float32(r.IntN(1<<13)+1), float32(math.Ldexp(r.NormFloat64(), -r.IntN(60)))
		sum := exact(x)
		want, _ := sum.Mul(sum, exact(y)).Add(sum, exact(z)).Float32()
		args := []uint64{uint64(math.Float32bits(x)), uint64(math.Float32bits(y)), uint64(math.Float32bits(z))}
		if got, _ := fma(eval.Operation{Type: nodes.F32, Args: args}); got != uint64(math.Float32bits(want)) {
			t.Fatalf("fma(%v, %v, %v) is %#x, want %v", x, y, z, got, want)
		}
	}
}

func TestPhisSwapAtOnceWithoutAllocating(t *testing.T) {
	p := prepare(t, eval.Config{}, types{nodes.I32}, types{nodes.I64, nodes.I64}, func(b *nodes.Builder) {
		x, y := b.Var(b.Int(nodes.I64, 1)), b.Var(b.Int(nodes.I64, 2))
		b.For(b.Int(nodes.I32, 0), b.Param(0), func(nodes.ID) {
			old := b.Get(x)
			b.Set(x, b.Get(y))
			b.Set(y, old)
		})
		b.Return(b.Get(x), b.Get(y))
	})
	expect(t, p, nil, []uint64{3}, 2, 1)
	args, results := []uint64{5000}, make([]uint64, 2)
	if allocations := testing.AllocsPerRun(20, func() { _ = p.Run(nil, args, results) }); allocations > 1 {
		t.Errorf("a run allocates %v times", allocations)
	}
	stop := errors.New("stop")
	if err := p.Run(host{poll: stop}, args, results); !errors.Is(err, stop) {
		t.Errorf("a failing poll gives %v", err)
	}
}

func TestTrapsAndFaults(t *testing.T) {
	p := prepare(t, eval.Config{CheckStamps: true}, types{nodes.I32}, types{nodes.I32}, func(b *nodes.Builder) {
		x := b.Param(0)
		b.Guard(b.Below(x, b.Int(nodes.I32, 9)), nodes.OutOfBounds, x)
		b.Return(b.Make(nodes.Spec{Op: nodes.Div, Type: nodes.I32}, b.Int(nodes.I32, 12), b.Pi(x, stamp.Signed(32, 0, 5))))
	})
	expect(t, p, nil, []uint64{4}, 3)
	for arg, want := range map[uint64]string{
		9: "trap: index out of range [9]",
		0: "no guard kept a zero divisor away",
		6: "its value 0x6 is outside its stamp i32:0..5",
	} {
		err := p.Run(nil, []uint64{arg}, make([]uint64, 1))
		if fault, ok := errors.AsType[*eval.Fault](err); ok {
			err = fault.Err
		}
		if fmt.Sprint(err) != want {
			t.Errorf("%d gives %v, want %s", arg, err, want)
		}
	}
}

func TestCollectorSeesExactlyTheLiveReferences(t *testing.T) {
	collect := nodes.Callee{Name: "collect", Cell: 8, Signature: nodes.Signature{Params: types{nodes.Ref}, Results: types{nodes.I32, nodes.Ref}}}
	p := prepare(t, eval.Config{}, types{nodes.Ref, nodes.Ref, nodes.Ref, nodes.Ref}, types{nodes.Ref, nodes.Ref}, func(b *nodes.Builder) {
		handler := nodes.Handler{Label: b.Label(), Exception: b.Var(b.Null())}
		b.OnException(handler)
		b.SetState(b.NewState(0, nodes.None, b.Param(3)))
		b.Return(b.Param(1), b.Results(collect, b.Call(collect, b.Param(0)))[1])
		b.Bind(handler.Label)
		b.Return(b.Param(2), b.Get(handler.Exception))
	})
	for _, thrown := range []error{nil, &eval.Thrown{Ref: 99}} {
		var seen []uint64
		rt := host{call: func(caller *eval.Frame, _, results []uint64) error {
			caller.VisitRefs(func(ref *uint64) {
				seen = append(seen, *ref)
				*ref++
			})
			results[0], results[1] = 0, 77
			return thrown
		}}
		if thrown == nil {
			expect(t, p, rt, []uint64{10, 20, 30, 40}, 21, 77)
		} else {
			expect(t, p, rt, []uint64{10, 20, 30, 40}, 31, 99)
		}
		if !slices.Equal(seen, []uint64{20, 30, 40}) {
			t.Errorf("the roots are %v", seen)
		}
	}
}

func TestDeoptimizationShowsTheState(t *testing.T) {
	var doubled nodes.ID
	p := prepare(t, eval.Config{}, types{nodes.I32}, nil, func(b *nodes.Builder) {
		doubled = b.Add(b.Param(0), b.Param(0))
		b.SetState(b.NewState(0, b.NewState(1, nodes.None, doubled)))
		b.Speculate(b.Lt(b.Param(0), b.Int(nodes.I32, 5)), nodes.FirstUserReason)
		b.Return()
	})
	expect(t, p, nil, []uint64{4})
	err := p.Run(nil, []uint64{21}, nil)
	if d, ok := errors.AsType[*eval.Deoptimized](err); !ok || d.Frame.Value(doubled) != 42 {
		t.Errorf("the run ends with %v", err)
	}
}

func TestVectorsAndMaskedMemory(t *testing.T) {
	memory := []byte{1, 0, 2, 0, 3, 0}
	config := eval.Config{Memory: func(address uint64, size int) ([]byte, error) { return memory[address:][:size], nil }}
	i16x4 := nodes.I16.Vector(4)
	p := prepare(t, config, types{i16x4}, types{nodes.I16, nodes.I64, nodes.I32.Vector(2)}, func(b *nodes.Builder) {
		base, selected := b.Int(nodes.I64, 0), b.Lt(b.Param(0), b.Int(i16x4, 3))
		loaded := b.Make(nodes.Spec{Op: nodes.LoadMasked, Type: i16x4}, base, nodes.None, selected)
		shuffled := b.Make(nodes.Spec{Op: nodes.Shuffle, Type: i16x4}, b.Mul(loaded, loaded), b.Param(0))
		b.Make(nodes.Spec{Op: nodes.StoreMasked}, base, nodes.None, shuffled, selected)
		b.Return(b.Make(nodes.Spec{Op: nodes.Reduce, Type: nodes.I16, Aux: uint64(nodes.Add)}, shuffled),
			b.Convert(nodes.MaskBits, nodes.I64, selected), b.Convert(nodes.Repack, nodes.I32.Vector(2), loaded))
	})
	expect(t, p, nil, []uint64{2, 1, 0, 7}, 14, 7, 0x20001, 3)
	if want := []byte{9, 0, 4, 0, 1, 0}; !slices.Equal(memory, want) {
		t.Errorf("memory is %v, want %v", memory, want)
	}
}

func TestUsersOps(t *testing.T) {
	registry, err := nodes.NewRegistry(nodes.OpInfo{Name: "Triple", Arity: 1})
	if err != nil {
		t.Fatal(err)
	}
	b := nodes.NewBuilder(nodes.NewGraph(registry, "f", nodes.Signature{Params: types{nodes.I8}, Results: types{nodes.I8}}), nil)
	b.Return(b.Op(nodes.OpNamed("Triple"), b.Param(0)))
	if _, err := eval.Prepare(b.Graph(), eval.Config{}); err == nil || eval.Meanings(nil).Check(registry) == nil {
		t.Error("an op without a meaning is accepted")
	}
	p, err := eval.Prepare(b.Graph(), eval.Config{Meanings: eval.Meanings{
		nodes.OpNamed("Triple"): func(o eval.Operation) (uint64, error) { return 3 * o.Args[0], nil },
	}})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, p, nil, []uint64{100}, 44)
}
