package bulk_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/bulk"
	"github.com/goblet-jit/goblet/snippets/node"
)

const longest = 300

// guardedPage returns a page between two that fault.
func guardedPage[T node.Integer](t *testing.T) []T { return guarded[T](t, os.Getpagesize()) }

func guarded[T node.Integer](t *testing.T, size int) []T {
	pages, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		err = unix.Mprotect(pages[size:2*size], unix.PROT_READ|unix.PROT_WRITE)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(pages) })
	return node.View[T](pages[size : 2*size])
}

// A placement is a length, and a distance from the start or the end of a page.
type placement struct {
	length, gap int
	atEnd       bool
}

// forEachPlacement tries every length at both edges of a page, and at every alignment within a cache line.
// Slices that are shorter than a block also end at every distance from which one reaches the next page.
func forEachPlacement(test func(p placement, r *rand.Rand)) {
	r := rand.New(rand.NewPCG(1, 1))
	for length := range longest + 1 {
		test(placement{length: length, atEnd: true}, r)
		for gap := range 64 {
			test(placement{length: length, gap: gap}, r)
			if length < 64 {
				test(placement{length: length, gap: gap + 1, atEnd: true}, r)
			}
		}
	}
}

// place returns a slice of a page, filled with a few values.
func place[T node.Integer](page []T, p placement, r *rand.Rand, values ...T) []T {
	s := page[p.gap:][:p.length]
	if p.atEnd {
		s = page[len(page)-p.gap-p.length:][:p.length]
	}
	for i, bits := 0, r.Uint64(); i < len(s); i, bits = i+1, bits*6364136223846793005+1 {
		s[i] = values[bits>>32*uint64(len(values))>>32]
	}
	return s
}

// A kernel is a snippet compiled for Go slices.
type kernel func(args ...uint64) int

func address[T any](s []T) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(s)))) }

// A maker turns the next parameters of a function into an argument of a snippet.
type maker func(b *nodes.Builder, next func() nodes.ID) snippets.Arg

func slice[T node.Integer]() maker {
	return func(_ *nodes.Builder, next func() nodes.ID) snippets.Arg {
		return snippets.Slice{Base: next(), Length: next(), Element: typeOf[T]()}.Arg()
	}
}

func typeOf[T node.Integer]() nodes.Type { return nodes.IntType(8 * int(unsafe.Sizeof(T(0)))) }

func scalar(t nodes.Type) maker {
	return func(b *nodes.Builder, next func() nodes.ID) snippets.Arg {
		return snippets.Value(b.Resize(t, next(), false))
	}
}

func fixed(arg snippets.Arg) maker {
	return func(*nodes.Builder, func() nodes.ID) snippets.Arg { return arg }
}

// forEachCPU compiles a snippet with words, and with each width of vectors that this CPU has.
func forEachCPU(t *testing.T, s *snippets.Snippet, makers []maker, test func(t *testing.T, run kernel)) {
	c, err := goblet.NewCompiler(goblet.WithChecks())
	if err != nil {
		t.Fatal(err)
	}
	for _, width := range []int{0, 16, 32, 64} {
		if width > c.Target().VectorBytes() {
			break
		}
		const params = 4
		signature := nodes.Signature{Params: slices.Repeat([]nodes.Type{nodes.I64}, params), Results: []nodes.Type{nodes.I64}}
		g, err := c.Build(s.Name(), signature, func(b *nodes.Builder) {
			var args []snippets.Arg
			used := 0
			for _, m := range makers {
				args = append(args, m(b, func() nodes.ID { used++; return b.Param(used - 1) }))
			}
			results := c.Snippets().Inline(b, s, append(args, snippets.Const(width))...)
			b.Return(b.Resize(nodes.I64, append(results, b.Int(nodes.I64, 0))[0], false))
		})
		if err != nil {
			t.Fatal(err)
		}
		f := c.Machine().Declare(g.Name, signature)
		body, err := c.Compile(context.Background(), g)
		if err == nil {
			_, err = f.Install(body)
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			test(t, func(args ...uint64) int {
				var words [params]uint64
				copy(words[:], args)
				if err := c.Machine().Call(context.Background(), f, words[:], words[:1]); err != nil {
					t.Fatal(err)
				}
				return int(words[0])
			})
		})
	}
}

// plant puts x at up to two places.
func plant[T any](s []T, x T, r *rand.Rand) {
	for range min(r.IntN(3), len(s)) {
		s[r.IntN(len(s))] = x
	}
}

func testScans[T bulk.Element](t *testing.T) {
	page, wanted := guardedPage[T](t), ^T(0)>>1+1
	for s, reference := range map[*snippets.Snippet]func([]T) int{
		bulk.IndexSnippet:     func(s []T) int { return slices.Index(s, wanted) },
		bulk.LastIndexSnippet: func(s []T) int { return lastOccurrence(s, []T{wanted}) },
		bulk.IndexBitsSnippet: func(s []T) int { return slices.Index(s, wanted) },
	} {
		forEachCPU(t, s, []maker{slice[T](), scalar(typeOf[T]())}, func(t *testing.T, run kernel) {
			forEachPlacement(func(p placement, r *rand.Rand) {
				text := place(page, p, r, 0, 1, wanted-1)
				plant(text, wanted, r)
				if got, want := run(address(text), uint64(len(text)), uint64(wanted)), reference(text); got != want {
					t.Fatalf("%s in %v = %d, want %d", s.Name(), text, got, want)
				}
			})
		})
	}
}

func testNext[T bulk.Element](t *testing.T) {
	page, long := guardedPage[T](t), guarded[T](t, 1<<16)
	forEachCPU(t, bulk.NextSnippet, []maker{slice[T](), scalar(nodes.I64), scalar(typeOf[T]())}, func(t *testing.T, run kernel) {
		check := func(text []T, from int) {
			want := slices.Index(text[from:], 1)
			if want >= 0 {
				want += from
			}
			if got := run(address(text), uint64(len(text)), uint64(from), 1); got != want {
				t.Fatalf("Next(%v, %d) = %d, want %d", text, from, got, want)
			}
		}
		forEachPlacement(func(p placement, r *rand.Rand) {
			text := place(page, p, r, 0)
			plant(text, 1, r)
			check(text, r.IntN(len(text)+1))
			if p.gap == 0 {
				text = long[len(long)-4096-p.length:]
				clear(text)
				plant(text, 1, r)
				check(text, r.IntN(len(text)))
				check(text, len(text)-p.length)
			}
		})
	})
}

func TestNext(t *testing.T) {
	t.Run("8", testNext[uint8])
	t.Run("16", testNext[uint16])
}

func testLongIndex[T bulk.Element](t *testing.T) {
	memory := guarded[T](t, 1<<16)
	forEachCPU(t, bulk.IndexSnippet, []maker{slice[T](), scalar(typeOf[T]())}, func(t *testing.T, run kernel) {
		for extra := range longest {
			text := memory[len(memory)-4096-extra:]
			for _, want := range []int{-1, extra, len(text) / 2, len(text) - 1 - extra, len(text) - 1 - extra%7} {
				if want >= 0 {
					text[want] = 1
				}
				if got := run(address(text), uint64(len(text)), 1); got != want {
					t.Fatalf("Index in %d elements = %d, want %d", len(text), got, want)
				}
				text[max(want, 0)] = 0
			}
		}
	})
}

func TestLongIndex(t *testing.T) {
	t.Run("8", testLongIndex[uint8])
	t.Run("16", testLongIndex[uint16])
	t.Run("64", testLongIndex[uint64])
}

func TestScans(t *testing.T) {
	t.Run("8", testScans[uint8])
	t.Run("16", testScans[uint16])
	t.Run("64", testScans[uint64])
}

func testMismatch[A, B bulk.Element](t *testing.T) {
	left, right := guardedPage[A](t), guardedPage[B](t)
	forEachCPU(t, bulk.MismatchSnippet, []maker{slice[A](), slice[B]()}, func(t *testing.T, run kernel) {
		forEachPlacement(func(p placement, r *rand.Rand) {
			other := p
			if r.IntN(2) == 0 {
				other.atEnd = !p.atEnd && p.length < 64
			}
			a, b := place(left, p, r, 0), place(right, other, r, 0, 1, ^B(0))
			for i := range a {
				a[i] = A(b[i])
			}
			odd := ^A(0)>>1 + 1
			plant(a, odd, r)
			if got, want := run(address(a), uint64(len(a)), address(b), uint64(len(b))), slices.Index(a, odd); got != want {
				t.Fatalf("Mismatch(%v, %v) = %d, want %d", a, b, got, want)
			}
		})
	})
}

func TestMismatch(t *testing.T) {
	t.Run("8", testMismatch[uint8, uint8])
	t.Run("16", testMismatch[uint16, uint16])
	t.Run("16 and 8", testMismatch[uint16, uint8])
	t.Run("32", testMismatch[uint32, uint32])
	t.Run("64", testMismatch[uint64, uint64])
}

func occursAt[T, N bulk.Element](text []T, needle []N, at int) bool {
	return slices.EqualFunc(text[at:at+len(needle)], needle, func(x T, y N) bool { return x == T(y) })
}

func firstOccurrence[T, N bulk.Element](text []T, needle []N) int {
	for at := 0; at+len(needle) <= len(text); at++ {
		if occursAt(text, needle, at) {
			return at
		}
	}
	return -1
}

func lastOccurrence[T, N bulk.Element](text []T, needle []N) int {
	for at := len(text) - len(needle); at >= 0; at-- {
		if occursAt(text, needle, at) {
			return at
		}
	}
	return -1
}

func testSearch[T, N bulk.Element](t *testing.T) {
	texts, needles := guardedPage[T](t), guardedPage[N](t)
	for s, reference := range map[*snippets.Snippet]func([]T, []N) int{
		bulk.SearchSnippet: firstOccurrence[T, N], bulk.SearchLastSnippet: lastOccurrence[T, N],
	} {
		forEachCPU(t, s, []maker{slice[T](), slice[N]()}, func(t *testing.T, run kernel) {
			forEachPlacement(func(p placement, r *rand.Rand) {
				text := place(texts, p, r, 1, 0xff, 1, 0xff, 1, 0xff, ^T(0))
				p.length = r.IntN([]int{4, 10, len(text) + 3}[r.IntN(3)])
				needle := place(needles, p, r, 1, 0xff)
				if len(needle) <= len(text) && r.IntN(2) == 0 {
					at := r.IntN(len(text) - len(needle) + 1)
					for i, x := range needle {
						text[at+i] = T(x)
					}
				}
				if got, want := run(address(text), uint64(len(text)), address(needle), uint64(len(needle))), reference(text, needle); got != want {
					t.Fatalf("%s(%v, %v) = %d, want %d", s.Name(), text, needle, got, want)
				}
			})
		})
	}
}

func TestSearch(t *testing.T) {
	t.Run("8", testSearch[uint8, uint8])
	t.Run("16", testSearch[uint16, uint16])
	t.Run("8 in 16", testSearch[uint16, uint8])
}

func testHash[T int8 | uint8 | int16 | uint16 | int32](t *testing.T) {
	page := guardedPage[T](t)
	makers := []maker{fixed(snippets.Type[T]()), scalar(nodes.I32), slice[T](), fixed(snippets.Const(31))}
	forEachCPU(t, bulk.HashSnippet, makers, func(t *testing.T, run kernel) {
		forEachPlacement(func(p placement, r *rand.Rand) {
			s, start := place(page, p, r, T(r.Int()), T(r.Int()), T(r.Int())), r.Uint32()
			want := start
			for _, x := range s {
				want = 31*want + uint32(x)
			}
			if got := uint32(run(uint64(start), address(s), uint64(len(s)))); got != want {
				t.Fatalf("Hash(%d, %v) = %d, want %d", start, s, got, want)
			}
		})
	})
}

func TestHash(t *testing.T) {
	t.Run("int8", testHash[int8])
	t.Run("uint8", testHash[uint8])
	t.Run("int16", testHash[int16])
	t.Run("uint16", testHash[uint16])
	t.Run("int32", testHash[int32])
}

// checkWrites fails unless run and reference change a page alike.
func checkWrites[T bulk.Element](t *testing.T, page []T, p placement, run, reference func()) {
	near := page[:2*longest-100]
	if p.atEnd {
		near = page[len(page)-len(near):]
	}
	before := slices.Clone(near)
	reference()
	want := slices.Clone(near)
	copy(near, before)
	if run(); !slices.Equal(near, want) {
		t.Fatalf("at %+v: got %v, want %v", p, near, want)
	}
}

func testFillAndCopy[T bulk.Element](t *testing.T) {
	page := guardedPage[T](t)
	forEachCPU(t, bulk.FillSnippet, []maker{slice[T](), scalar(typeOf[T]())}, func(t *testing.T, run kernel) {
		forEachPlacement(func(p placement, r *rand.Rand) {
			s, x := place(page, p, r, 0), T(r.Uint64())
			checkWrites(t, page, p, func() { run(address(s), uint64(len(s)), uint64(x)) }, func() { copy(s, slices.Repeat([]T{x}, len(s))) })
		})
	})
	target := func(_ *nodes.Builder, next func() nodes.ID) snippets.Arg {
		base := next()
		return snippets.Slice{Base: base, Length: base, Element: typeOf[T]()}.Arg() // Copy does not look at this length.
	}
	forEachCPU(t, bulk.CopySnippet, []maker{target, slice[T](), scalar(nodes.Bool)}, func(t *testing.T, run kernel) {
		forEachPlacement(func(p placement, r *rand.Rand) {
			start := r.IntN(150)
			if p.atEnd {
				start = len(page) - p.length - start
			}
			from, to := place(page, p, r, 1, 2, 3, ^T(0)), page[start:][:p.length]
			if r.IntN(2) == 0 {
				from, to = to, from
			}
			backward := node.Select[uint64](address(to) > address(from), 1, 0)
			checkWrites(t, page, p, func() { run(address(to), address(from), uint64(len(from)), backward) }, func() { copy(to, from) })
		})
	})
}

func TestFillAndCopy(t *testing.T) {
	t.Run("8", testFillAndCopy[uint8])
	t.Run("16", testFillAndCopy[uint16])
	t.Run("32", testFillAndCopy[uint32])
	t.Run("64", testFillAndCopy[uint64])
}

func testConvert[To, From bulk.Element](t *testing.T) {
	targets, sources := guardedPage[To](t), guardedPage[From](t)
	forEachCPU(t, bulk.ConvertSnippet, []maker{slice[To](), slice[From]()}, func(t *testing.T, run kernel) {
		forEachPlacement(func(p placement, r *rand.Rand) {
			to, from := place(targets, p, r, 7), place(sources, p, r, 1, ^From(0), From(r.Uint64()))
			checkWrites(t, targets, p, func() { run(address(to), uint64(len(to)), address(from), uint64(len(from))) }, func() {
				for i, x := range from {
					to[i] = To(x)
				}
			})
		})
	})
}

func TestConvert(t *testing.T) {
	t.Run("widen", testConvert[uint16, uint8])
	t.Run("narrow", testConvert[uint8, uint16])
}
