package snippets

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/goblet-jit/goblet/nodes"
)

// maxCached bounds a cache whose snippets get ever new constants.
const maxCached = 4096

// gaveUp is the reason of the guards that InlineOr turns into jumps.
const gaveUp = ^nodes.Reason(0)

// A Cache holds specialized snippets. It is safe for concurrent use.
type Cache struct {
	registry *nodes.Registry
	rules    nodes.Canonicalizable
	simplify func(*nodes.Graph) error

	lock      sync.RWMutex
	templates map[cacheKey]*nodes.Template
}

type cacheKey struct {
	request
	args string
}

type request struct {
	snippet *Snippet
	partial bool // the last result is a bool, and a false one fails a guard
}

// NewCache returns an empty cache for graphs with the ops of a registry. A specialized snippet is built
// with rules and then given to simplify. Either may be nil; constants always fold.
func NewCache(registry *nodes.Registry, rules nodes.Canonicalizable, simplify func(*nodes.Graph) error) *Cache {
	if rules == nil {
		rules = nodes.FoldOnly{}
	}
	return &Cache{registry: registry, rules: rules, simplify: simplify, templates: map[cacheKey]*nodes.Template{}}
}

// Inline builds a snippet's code at the builder's place and returns its results. The code gets the
// builder's position, frame state, failure code and exception handler. An error goes to the builder.
func (c *Cache) Inline(b *nodes.Builder, s *Snippet, args ...Arg) []nodes.ID {
	return c.inline(b, request{snippet: s}, args)
}

// InlineOr is Inline for a snippet whose last result says whether it has done its job.
// Where it has not, the code jumps to a label, as it is rarely expected to.
func (c *Cache) InlineOr(b *nodes.Builder, otherwise nodes.Label, s *Snippet, args ...Arg) []nodes.ID {
	var outer nodes.FailureFunc
	outer = b.OnFailure(func(b *nodes.Builder, reason nodes.Reason, details []nodes.ID) {
		if reason == gaveUp {
			b.Jump(otherwise)
			return
		}
		b.OnFailure(outer)
		b.Trap(reason, details...)
	})
	results := c.inline(b, request{snippet: s, partial: true}, args)
	b.OnFailure(outer)
	return results
}

func (c *Cache) inline(b *nodes.Builder, r request, args []Arg) []nodes.ID {
	s := r.snippet
	template, err := c.template(b.Graph().View, r, args)
	if err == nil {
		return b.Inline(template, operandsOf(b, s.code, args)...)
	}
	b.Fail(err)
	if s == nil || s.code == nil {
		return make([]nodes.ID, 1)
	}
	return make([]nodes.ID, len(s.code.results))
}

func operandsOf(b *nodes.Builder, f *function, args []Arg) []nodes.ID {
	operands := make([]nodes.ID, 0, 2*len(args))
	for i, arg := range args[len(args)-len(f.params):] {
		switch s := &arg.slice; {
		case arg.form == nodeForm && !f.params[i].constant:
			operands = append(operands, s.Base)
		case arg.form == sliceForm:
			operands = append(operands, s.Base, b.Resize(nodes.I64, s.Length, false))
			if s.Start != nodes.None {
				operands = append(operands, b.Resize(nodes.I64, s.Start, false))
			}
		}
	}
	return operands
}

// Specialize returns a snippet's graph for arguments whose nodes are in v, making it on the first request.
// Its parameters are the arguments that are not constant, with a slice as base, length and, if any, start.
func (c *Cache) Specialize(v nodes.View, s *Snippet, args ...Arg) (*nodes.Template, error) {
	return c.template(v, request{snippet: s}, args)
}

func (c *Cache) template(v nodes.View, r request, args []Arg) (*nodes.Template, error) {
	s := r.snippet
	if s == nil {
		return nil, errors.New("the snippet is nil")
	}
	f, err := s.function()
	if err != nil {
		return nil, err
	}
	var buffer [128]byte
	key, err := appendKey(buffer[:0], v, f, args)
	if err != nil {
		return nil, fmt.Errorf("snippet %s: %w", s.name, err)
	}
	c.lock.RLock()
	template := c.templates[cacheKey{r, string(key)}]
	c.lock.RUnlock()
	if template != nil {
		return template, nil
	}
	if template, err = c.specialize(v, f, args, r.partial); err != nil {
		return nil, fmt.Errorf("snippet %s: %w", s.name, err)
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.templates) >= maxCached {
		clear(c.templates)
	}
	c.templates[cacheKey{r, string(key)}] = template
	return template, nil
}

// appendKey encodes all that a specialization depends on.
func appendKey(key []byte, v nodes.View, f *function, args []Arg) ([]byte, error) {
	typeArgs := 0
	for typeArgs < len(args) && args[typeArgs].form == typeForm {
		typeArgs++
	}
	if typeArgs > len(f.typeSets) || len(args)-typeArgs != len(f.params) {
		return nil, fmt.Errorf("takes up to %d type arguments and %d others, not %d and %d",
			len(f.typeSets), len(f.params), typeArgs, len(args)-typeArgs)
	}
	for i := range args {
		arg, s := &args[i], &args[i].slice
		if int(max(s.Base, s.Start, s.Length)) >= v.Len() {
			return nil, errors.New("an argument is not of this graph")
		}
		key = append(key, byte(arg.form), byte(arg.kind))
		switch arg.form {
		case constantForm:
			key = binary.AppendUvarint(key, arg.bits)
		case nodeForm:
			key = appendTypes(key, v.Type(s.Base))
			if f.params[i-typeArgs].constant {
				bits, ok := v.Constant(s.Base)
				if !ok {
					return nil, fmt.Errorf("the argument for %s must be constant", f.params[i-typeArgs].name)
				}
				key = binary.AppendUvarint(key, bits)
			}
		case sliceForm:
			key = binary.AppendUvarint(appendTypes(key, v.Type(s.Base), v.Type(s.Start), s.Element), s.Access.Aux())
		case calleeForm:
			key = appendTypes(appendTypes(key, arg.callee.Signature.Params...), arg.callee.Signature.Results...)
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(arg.callee.Cell)), uint64(len(arg.callee.Name)))
			key = append(key, arg.callee.Name...)
		}
	}
	return key, nil
}

func appendTypes(key []byte, types ...nodes.Type) []byte {
	key = binary.AppendUvarint(key, uint64(len(types)))
	for _, t := range types {
		key = binary.AppendUvarint(key, uint64(t))
	}
	return key
}
