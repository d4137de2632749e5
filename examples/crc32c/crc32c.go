// Package crc32c extends goblet from outside with one step of the CRC-32C checksum: an op with its meaning,
// rewrite rules, a plugin, a portable snippet, and an instruction on each architecture.
package crc32c

//go:generate go run github.com/goblet-jit/goblet/cmd/goblet-gen

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/aarch64"
	arm "github.com/goblet-jit/goblet/aarch64/asm"
	"github.com/goblet-jit/goblet/amd64"
	x86 "github.com/goblet-jit/goblet/amd64/asm"
	"github.com/goblet-jit/goblet/canon/rule"
	"github.com/goblet-jit/goblet/eval"
	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/snippets"
	"github.com/goblet-jit/goblet/snippets/node"
)

// Op takes a checksum and four more bytes, and gives the new checksum.
var Op = nodes.OpNamed("crc32c")

// Step is Op in Go. In a snippet it becomes a node, and so does a front end's call of Checksum.step.
//
//goblet:node Op
//goblet:intrinsic Checksum.step (II)I
func Step(crc, word uint32) uint32 {
	return ^crc32.Update(^crc, crc32.MakeTable(crc32.Castagnoli), binary.LittleEndian.AppendUint32(nil, word))
}

// Sum returns the checksum of some words. A call of Checksum.of becomes this loop.
//
//goblet:intrinsic Checksum.of ([I)I
func Sum(words []uint32) uint32 {
	crc := ^uint32(0)
	for _, word := range words {
		crc = Step(crc, word)
	}
	return ^crc
}

// bitwise is Op for a CPU without the instruction.
//
//goblet:snippet
func bitwise(crc, word uint32) uint32 {
	crc ^= word
	for range 32 {
		node.Unroll()
		crc = crc>>1 ^ crc32.Castagnoli&-(crc&1)
	}
	return crc
}

// Rules returns rewrites that follow from the step depending only on crc ^ word.
func Rules() []*rule.Rewrite {
	x, y := rule.Var("x"), rule.Var("y")
	return []*rule.Rewrite{
		rule.Rule("crc32c-of-itself", rule.Apply(Op, x, x)).To(rule.Int(0)),
		rule.Rule("crc32c-absorbs-xor", rule.Apply(Op, rule.Xor(x, y), rule.Int(0))).To(rule.Apply(Op, x, y)),
	}
}

// Extension returns the option that teaches a compiler all of this.
func Extension() goblet.Option {
	return goblet.Options(
		goblet.WithOps(nodes.OpInfo{Name: "crc32c", Arity: 2, Types: nodes.TypesOf(nodes.I32), Cost: 3}),
		goblet.WithMeanings(eval.Meanings{Op: func(o eval.Operation) (uint64, error) {
			return uint64(Step(uint32(o.Args[0]), uint32(o.Args[1]))), nil
		}}),
		goblet.WithRules(Rules()...),
		goblet.WithPlugins(RegisterPlugins),
		goblet.WithExpansions(snippets.Expansion{Op: Op, Snippet: bitwiseSnippet}),
		goblet.WithAMD64(amd64.Instruction{
			Op: Op, Type: nodes.I32, Needs: amd64.SSE42, InPlace: true,
			Emit: func(a *x86.Assembler, r amd64.Registers) { a.Emit(x86.CRC32, x86.Dword, r.Result, r.Args[1]) },
		}),
		goblet.WithARM64(aarch64.Instruction{
			Op: Op, Type: nodes.I32, Needs: aarch64.CRC32,
			Emit: func(a *arm.Assembler, r aarch64.Registers) {
				a.Emit(arm.CRC32CW, arm.Word, r.Result, r.Args[0], r.Args[1])
			},
		}),
	)
}
