package world

import (
	"encoding/binary"
	"math/bits"

	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
)

// Host names a Go function that graphs may call.
type Host int

// The hosts.
const (
	// Note logs its argument and the state of memory, and then changes memory.
	Note Host = iota
	// Mix takes and returns more values than fit in registers.
	Mix
	// Collect moves every object, and returns its argument.
	Collect
	// Risky throws its reference if that is not null and the low bits of its integer are clear.
	Risky
	// Buffer returns the address of BufferSize bytes that never move. Buffers overlap.
	Buffer
	// Lookup returns the cell of the host with a number, for an indirect call.
	Lookup
	// Allocate takes a class and a length. It is what an Allocate node is lowered to.
	Allocate

	numHosts
)

type types = []nodes.Type

var hosts = [numHosts]struct {
	name            string
	params, results types
}{
	Note: {"note", types{nodes.I64}, nil},
	Mix: {"mix", types{
		nodes.I32, nodes.F64, nodes.I8, nodes.I64, nodes.Bool, nodes.F32, nodes.I16, nodes.I32, nodes.I64, nodes.I32, nodes.I8,
		nodes.I64, nodes.I32, nodes.I16, nodes.F64, nodes.I32, nodes.I64, nodes.I32, nodes.I32,
	}, types{nodes.I32, nodes.F64, nodes.I8, nodes.I64, nodes.Bool}},
	Collect:  {"collect", types{nodes.Ref}, types{nodes.Ref}},
	Risky:    {"risky", types{nodes.I32, nodes.Ref}, types{nodes.I32}},
	Buffer:   {"buffer", types{nodes.I32}, types{nodes.I64}},
	Lookup:   {"lookup", types{nodes.I32}, types{nodes.I64}},
	Allocate: {"allocate", types{nodes.I64, nodes.I32}, types{nodes.Ref}},
}

// Callee returns a host as the target of a call.
func (w *World) Callee(host Host) nodes.Callee { return w.hosts[host].Callee() }

func (w *World) log(word uint64) {
	w.calls = bits.RotateLeft64(w.calls^word, 23)*0x9e3779b97f4a7c15 + 1
}

// call runs a host. The roots include the references among args.
func (w *World) call(host Host, roots Roots, args, results []uint64) (err error) {
	switch host {
	case Note:
		w.log(args[0])
		w.startDigest()
		w.log(w.digestMemory())
		w.disturb(args[0])
	case Mix:
		sum := uint64(1)
		for i, t := range hosts[Mix].params {
			sum = sum*1000003 + withoutPayload(t, args[i])
		}
		w.log(sum)
		for i, t := range hosts[Mix].results {
			results[i] = t.Truncate(bits.RotateLeft64(sum, 7*i))
		}
	case Collect:
		err = w.collectWith(roots)
		results[0] = args[0]
	case Risky:
		w.log(args[0])
		if args[0]&3 == 0 && args[1] != 0 {
			return &eval.Thrown{Ref: args[1]}
		}
		results[0] = args[0] >> 2
	case Buffer:
		w.fillBuffers()
		results[0] = w.base + bufferAt + args[0]%bufferSlack
	case Lookup:
		results[0] = w.hosts[args[0]%uint64(numHosts)].Cell()
	default:
		results[0], err = w.newObject(roots, args[0], args[1])
	}
	return err
}

// disturb writes to every location, as any call may.
func (w *World) disturb(value uint64) {
	if w.hasBuffers {
		w.buffers()[bufferSlack+value%16]++
	}
	for _, p := range w.objectArgs {
		bytes := w.bytes(p.ref)
		binary.LittleEndian.PutUint64(bytes[Fields[refFields].Offset:], value)
		for _, field := range Fields[refFields+2:] {
			bytes[field.Offset]++
		}
		if len(bytes) > elementsOffset && !w.class(p.ref).IsFloat() {
			bytes[elementsOffset]++
		}
	}
}

func (w *World) collectWith(roots Roots) error {
	return w.collect(func(visit func(*uint64)) {
		roots(visit)
		for i := range w.objectArgs {
			visit(&w.objectArgs[i].ref)
		}
	})
}

// newObject collects first at every other call.
func (w *World) newObject(roots Roots, class, length uint64) (uint64, error) {
	if w.allocations++; w.allocations%2 == 1 {
		if err := w.collectWith(roots); err != nil {
			return 0, err
		}
	}
	return w.allocate(nodes.Type(class), length)
}
