//go:build linux

package inspect

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/internal/live"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

// samples has a value for each type of location, and one more.
var samples = []struct {
	typ  nodes.Type
	bits uint64
	want string
}{
	debuginfo.Invalid:       {nodes.I64, 1, "i64 stack[0],invalid = unknown"},
	debuginfo.Normal:        {nodes.I16, 0x1111_fffe, "i16 stack[8],normal = -2"},
	debuginfo.Oop:           {nodes.Ref, 0x1234_5678_9abc, "ref stack[16],oop = 0x123456789abc"},
	debuginfo.IntInLong:     {nodes.I32, 7<<32 | 5, "i32 stack[24],int_in_long = 5"},
	debuginfo.Long:          {nodes.I64, 1 << 40, "i64 stack[32],lng = 1099511627776"},
	debuginfo.FloatInDouble: {nodes.F32, 7<<32 | uint64(math.Float32bits(0.1)), "f32 stack[40],float_in_dbl = 0.1"},
	debuginfo.Double:        {nodes.F64, math.Float64bits(-2.5), "f64 stack[48],dbl = -2.5"},
	debuginfo.Vector:        {nodes.I16.Vector(4), 0x0004_0003_0002_0001, "i16x4 stack[56],vector = 1, 2, 3, 4"},
	debuginfo.Address:       {nodes.I64, 4096, "i64 stack[64],addr = 4096"},
	debuginfo.NarrowOop:     {nodes.Ref, 7<<32 | 0xabc, "ref stack[72],narrowoop = 0xabc"},
	debuginfo.NarrowOop + 1: {nodes.I64, 1, "i64 stack[80],unknown = unknown"},
}

var sampleStack [16]uint64

// sampleMachine has one frame, which holds the samples and whose return address has been diverted.
func sampleMachine() *live.Machine {
	const start, returnOffset, divertStub = 0x1000, 5, 0x9000
	b := nodes.NewBuilder(nodes.NewGraph(nil, "sample\x1b", nodes.Signature{}), nil)
	var values []nodes.ID
	var leaves []debuginfo.Value
	for i, s := range samples {
		sampleStack[i] = s.bits
		at := debuginfo.OnStack(debuginfo.LocationType(i), 8*i)
		values, leaves = append(values, b.Const(s.typ, 0)), append(leaves, debuginfo.Value{Type: s.typ, Form: debuginfo.Located, Word: uint32(at)})
	}
	state := b.NewState(0, nodes.None, values...)
	var writer debuginfo.Builder
	writer.Reset(b.Graph(), abi.AMD64)
	writer.Safepoint(returnOffset, debuginfo.Call, nodes.NoPos)
	writer.State(state, leaves)

	sp := uint64(uintptr(unsafe.Pointer(&sampleStack)))
	return &live.Machine{
		Segments:   []*live.Segment{{Start: start, Size: returnOffset, Table: writer.Finish(8 * len(sampleStack))}},
		Stacks:     []*live.Stack{{Suspended: []live.Frame{{PC: divertStub, SP: sp}}, Diversions: []live.Frame{{PC: start + returnOffset, SP: sp}}}},
		DivertStub: divertStub,
	}
}

// recorder keeps the small reads, which are those of records and not of the search for the anchor.
type recorder struct {
	io.ReaderAt
	reads map[int64][]byte
}

func (r recorder) ReadAt(data []byte, address int64) (int, error) {
	n, err := r.ReaderAt.ReadAt(data, address)
	if len(data)%os.Getpagesize() != 0 && len(data) > len(r.reads[address]) {
		r.reads[address] = slices.Clone(data)
	}
	return n, err
}

// sampleCore dumps just the memory of this process that it takes to inspect sampleMachine.
func sampleCore(t testing.TB) []byte {
	m := sampleMachine()
	live.Publish(m)
	defer live.Withdraw(m)
	runtime.GC() // after which the heap has all its mappings
	memory, err := os.Open("/proc/self/mem")
	if err != nil {
		t.Fatal(err)
	}
	defer memory.Close()
	reads := map[int64][]byte{}
	im := &image{file: recorder{memory, reads}}
	im.mappings, err = (&tracer{folder: "/proc/self"}).mappings()
	a, anchorErr := im.findAnchor()
	_, readErr := im.read(a[live.SelfWord], 8*live.AnchorWords)
	_, inspectErr := inspect(im)
	if err := errors.Join(err, anchorErr, readErr, inspectErr); err != nil {
		t.Fatal(err)
	}

	header := elf.Header64{Type: uint16(elf.ET_CORE), Phoff: 64, Phentsize: 56, Phnum: uint16(len(reads))}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01")
	core, _ := binary.Append(nil, binary.LittleEndian, header)
	var contents []byte
	for _, address := range slices.Sorted(maps.Keys(reads)) {
		core, _ = binary.Append(core, binary.LittleEndian, elf.Prog64{
			Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_W), Vaddr: uint64(address),
			Off: uint64(64 + 56*len(reads) + len(contents)), Filesz: uint64(len(reads[address])),
		})
		contents = append(contents, reads[address]...)
	}
	return append(core, contents...)
}

func describe(core []byte) (string, error) {
	report, err := inspectCore(bytes.NewReader(core), uint64(len(core)))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = errors.Join(report.WriteText(&text), report.WriteHTML(io.Discard))
	return text.String(), err
}

func TestEveryLocationTypeGoesFromTheWriterToTheInspector(t *testing.T) {
	if debuginfo.LocationType(len(samples)-1).Known() || !debuginfo.LocationType(len(samples)-2).Known() {
		t.Fatal("the samples are not one for each type")
	}
	text, err := describe(sampleCore(t))
	for i, s := range samples {
		if want := fmt.Sprintf("value %d: %s\n", i, s.want); !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s%v", want, text, err)
		}
	}
	if !strings.Contains(text, `#0 sample\x1b at 0x1005`) {
		t.Errorf("the name is not escaped in\n%q", text)
	}
}

func TestCoresThatCannotBeRead(t *testing.T) {
	core := sampleCore(t)
	changed := func(from, to string) []byte { return bytes.Replace(core, []byte(from), []byte(to), 1) }
	laterVersion := slices.Clone(core)
	laterVersion[bytes.Index(core, []byte("goblet-J"))+8*live.VersionWord]++
	for _, c := range []struct {
		core []byte
		want string
	}{
		{nil, "not a 64-bit ELF core"},
		{core[:100], "truncated"},
		{core[:len(core)-1], "truncated"},
		{changed("goblet-J", "nothing!"), "not a program that embeds goblet"},
		{laterVersion, "its table has version 2, not 1"},
		{changed("location.vector 7", "location.vector 9"), "another version of goblet: its constant location.vector"},
		{changed("Table.FrameSize", "Table.FrameSpan"), "has no field debuginfo.Table.FrameSize"},
	} {
		if _, err := describe(c.core); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDamagedCoresGiveErrorsOrReports(t *testing.T) {
	core, random, refused := sampleCore(t), rand.New(rand.NewPCG(1, 2)), 0
	const rounds = 1000
	for range rounds {
		damaged := slices.Clone(core)
		for range 1 + random.IntN(3) {
			damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		}
		if _, err := describe(damaged); err != nil {
			refused++
		}
	}
	if refused == 0 || refused == rounds {
		t.Errorf("%d of %d were refused", refused, rounds)
	}
}

func FuzzCore(f *testing.F) {
	f.Add(sampleCore(f))
	f.Fuzz(func(t *testing.T, core []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = describe(core)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<26+uint64(len(core))<<12 {
			t.Errorf("%d bytes were allocated for a core of %d", allocated, len(core))
		}
	})
}
