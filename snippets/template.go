package snippets

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/nodes"
)

// A function is a parsed template: a snippet in SSA form, with Go's types and Go's operators.
//
//	type T uint32 uint64        a type parameter and the types it allows
//	param %x T                  or const, for a constant parameter
//	result T
//	b1: loop b3                 a block; this one heads a loop, or an unrolled one, that ends with b3
//		%1 = phi b0 %x b3 %2
//		%2 = %1 >> 1:uint
//		%3.0 %3.1 = call split[T] %2
//		if %3.1 b2 b4
//
// Blocks follow their forward predecessors, and those of a loop are together.
type function struct {
	*Snippet
	typeSets  [][]reflect.Kind
	params    []parameter // in the first slots
	results   []goType
	unchecked bool
	blocks    []block
	slots     int
}

type parameter struct {
	name     string
	constant bool
	goType
}

// A goType is a kind or a type parameter, alone or as the element of something.
type goType struct {
	container container
	kind      reflect.Kind
	parameter int // if kind is Invalid
}

type container uint8

const (
	scalarOf container = iota
	sliceOf
	vectorOf
	maskOf
	funcOf
)

type block struct {
	phis         []phi
	instructions []instruction
	loopEnd      int // for a loop's header, the index after its last block
	unrolled     bool
}

type phi struct {
	slot  int
	preds []int
	args  []operand
}

type instruction struct {
	verb     string
	results  []int
	typeArgs []goType
	operands []operand
	targets  []int
	callee   *Snippet
}

// An operand is a slot or a literal.
type operand struct {
	slot    int
	literal string
	goType
}

func (t goType) resolve(typeArgs []reflect.Kind) reflect.Kind {
	if t.kind == reflect.Invalid {
		return typeArgs[t.parameter]
	}
	return t.kind
}

// bits returns a literal as a constant of a type.
func (o operand) bits(t nodes.Type) (uint64, error) {
	switch {
	case o.literal == "true":
		return 1, nil
	case o.literal == "false":
		return 0, nil
	case t.IsFloat():
		f, err := strconv.ParseFloat(o.literal, t.Width())
		return t.FloatBits(f), err
	case o.literal[0] == '-':
		n, err := strconv.ParseInt(o.literal, 10, 64)
		return uint64(n), err
	}
	return strconv.ParseUint(o.literal, 10, 64)
}

type parser struct {
	*function
	typeNames, slotNames, calleeNames []string
}

// parse reads generated text, so anything amiss means that the generator was of another version.
func parse(s *Snippet) (f *function, err error) {
	p := parser{function: &function{Snippet: s}}
	var line string
	defer func() {
		if recover() != nil {
			f, err = nil, fmt.Errorf("cannot read %q in %s: run go generate again", strings.TrimSpace(line), s.name)
		}
	}()
	for line = range strings.Lines(s.text) {
		if words := strings.Fields(line); line[0] == '\t' {
			p.instruction(words)
		} else if len(words) > 0 {
			p.declaration(words)
		}
	}
	p.slots = len(p.slotNames)
	return p.function, nil
}

func (p *parser) declaration(words []string) {
	switch words[0] {
	case "type":
		var set []reflect.Kind
		for _, name := range words[2:] {
			set = append(set, p.goType(name).kind)
		}
		p.typeNames, p.typeSets = append(p.typeNames, words[1]), append(p.typeSets, set)
	case "param", "const":
		intern(&p.slotNames, words[1])
		p.params = append(p.params, parameter{words[1][1:], words[0] == "const", p.goType(words[2])})
	case "result":
		p.results = append(p.results, p.goType(words[1]))
	case "unchecked":
		p.unchecked = true
	case fmt.Sprintf("b%d:", len(p.blocks)):
		var b block
		if len(words) > 1 {
			b.unrolled, b.loopEnd = words[1] == "unroll", blockIndex(words[2])+1
		}
		p.blocks = append(p.blocks, b)
	default:
		panic(words[0])
	}
}

func (p *parser) instruction(words []string) {
	var in instruction
	if equals := slices.Index(words, "="); equals >= 0 {
		for _, name := range words[:equals] {
			in.results = append(in.results, intern(&p.slotNames, name))
		}
		words = words[equals+1:]
	}
	if isOperand(words[0]) { // an infix operator
		words[0], words[1] = words[1], words[0]
	}
	isCall := words[0] == "call"
	if isCall {
		words = words[1:]
	}
	verb, typeList, generic := strings.Cut(words[0], "[")
	if in.verb = verb; isCall {
		in.verb, in.callee = "call", p.callees[intern(&p.calleeNames, verb)]
	}
	if generic {
		for name := range strings.SplitSeq(strings.TrimSuffix(typeList, "]"), ",") {
			in.typeArgs = append(in.typeArgs, p.goType(name))
		}
	}
	for _, word := range words[1:] {
		if isOperand(word) {
			in.operands = append(in.operands, p.operand(word))
		} else {
			in.targets = append(in.targets, blockIndex(word))
		}
	}
	if b := &p.blocks[len(p.blocks)-1]; in.verb == "phi" {
		b.phis = append(b.phis, phi{in.results[0], in.targets, in.operands})
	} else {
		b.instructions = append(b.instructions, in)
	}
}

func isOperand(word string) bool { return word[0] == '%' || strings.Contains(word, ":") }

func (p *parser) operand(word string) operand {
	if literal, typeName, ok := strings.Cut(word, ":"); ok {
		return operand{literal: literal, goType: p.goType(typeName)}
	}
	return operand{slot: intern(&p.slotNames, word)}
}

func (p *parser) goType(name string) (t goType) {
	if name == "func" {
		return goType{container: funcOf, kind: reflect.Func}
	}
	for c, prefix := range [...]string{sliceOf: "[]", vectorOf: "Vector.", maskOf: "Mask."} {
		if element, ok := strings.CutPrefix(name, prefix); ok && prefix != "" {
			name, t.container = element, container(c)
		}
	}
	if t.parameter = slices.Index(p.typeNames, name); t.parameter >= 0 {
		return t
	}
	for t.kind = reflect.Bool; t.kind <= reflect.Float64; t.kind++ {
		if t.kind.String() == name {
			return t
		}
	}
	if name != "ref" {
		panic(name)
	}
	t.kind = reflect.UnsafePointer
	return t
}

func blockIndex(label string) int {
	index, err := strconv.Atoi(label[1:])
	if err != nil {
		panic(err)
	}
	return index
}

// intern returns the index of a name in a list, adding it if it is new.
func intern(names *[]string, name string) int {
	if i := slices.Index(*names, name); i >= 0 {
		return i
	}
	*names = append(*names, name)
	return len(*names) - 1
}
