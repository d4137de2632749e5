package plugins

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/goblet-jit/goblet/nodes"
	"github.com/goblet-jit/goblet/nodes/stamp"
	"github.com/goblet-jit/goblet/snippets"
)

// A Site is a call that a front end is about to build.
type Site struct {
	Builder *nodes.Builder
	// Args start with the receiver, if any. An integer may be wider than the plugin's parameter.
	Args []nodes.ID
	// Result is the type that the front end wants, which may be wider than the plugin's. Void means none.
	Result   nodes.Type
	Snippets *snippets.Cache
	// Frontend is needed only by plugins that take arrays or may fall back on the ordinary call.
	Frontend Frontend
}

// Frontend is what plugins need from a front end. A plugin for one front end may assert that it is more.
type Frontend interface {
	// Ordinary builds the call without its plugin, at the builder's place, and returns its result, if any.
	Ordinary() nodes.ID
	// Array returns the elements of an array that is not null.
	Array(array nodes.ID, element nodes.Type) snippets.Slice
}

// A Call is what a plugin builds with. The stamps of its arguments are in the builder's graph.
type Call struct {
	Site
	entry    *Entry
	result   nodes.ID
	ordinary nodes.Label // where failed requirements lead
}

// Apply runs the plugin on a call. If ok is false the plugin has declined, and the graph is as it was.
// An error, which names the plugin, leaves the graph unusable.
func (e *Entry) Apply(site Site) (result nodes.ID, ok bool, err error) {
	defer func() {
		if raised := recover(); raised != nil {
			err = fmt.Errorf("panic: %v", raised)
		}
		if err != nil {
			result, ok, err = nodes.None, false, fmt.Errorf("plugin %v from %s: %w", e.Method, e.origin(), err)
		}
	}()
	if e.Params != nil && len(site.Args) != len(e.Params) {
		return nodes.None, false, fmt.Errorf("it takes %d arguments, not %d", len(e.Params), len(site.Args))
	}
	b := site.Builder
	call, size, block := &Call{Site: site, entry: e}, b.Graph().Len(), b.Block()
	if b.Err() != nil || !b.Reachable() {
		return nodes.None, false, nil
	}
	if ok = e.Build(call); ok {
		result = call.finish()
	} else if b.Err() == nil && (b.Graph().Len() != size || b.Block() != block) {
		return nodes.None, false, errors.New("it declined after it had begun to build")
	}
	return result, ok, b.Err()
}

// finish joins the plugin's own way with that of the ordinary call.
func (c *Call) finish() nodes.ID {
	b := c.Builder
	if !b.Reachable() && c.Result != nodes.Void {
		c.result = b.Const(c.Result, 0)
	}
	if b.Type(c.result) != c.Result {
		b.Fail(fmt.Errorf("it pushed %v where the call returns %v", b.Type(c.result), c.Result))
	}
	if c.ordinary == nodes.NoLabel || !b.Pending(c.ordinary) {
		return c.result
	}
	result, done := b.Var(c.result), b.Label()
	defer b.Release(result)
	b.Jump(done)
	b.Bind(c.ordinary)
	switch value := c.frontend().Ordinary(); {
	case c.entry.Throws:
		b.Unreachable()
	case c.Result != nodes.Void:
		b.Set(result, value)
	}
	if !b.Bind(done) {
		return c.result
	}
	return b.Get(result)
}

func (c *Call) frontend() Frontend {
	if c.Frontend == nil {
		panic("the site has no Frontend")
	}
	return c.Frontend
}

// Target returns the CPU that the code is for.
func (c *Call) Target() Target { return c.entry.target }

// Stamp returns what is known of an argument.
func (c *Call) Stamp(i int) stamp.Stamp { return c.Builder.Graph().Stamp(c.Args[i]) }

// Constant returns an argument's value and whether it is constant. It builds nothing.
func Constant[T snippets.Scalar](c *Call, i int) (value T, ok bool) {
	bits, ok := c.Builder.Graph().Constant(c.Args[i])
	switch v, t := reflect.ValueOf(&value).Elem(), c.Builder.Type(c.Args[i]); {
	case !ok || v.CanFloat() != t.IsFloat():
		return value, false
	case v.CanFloat():
		v.SetFloat(t.Float(bits))
	case v.CanInt():
		v.SetInt(t.Signed(bits))
	case v.CanUint():
		v.SetUint(bits)
	default:
		v.SetBool(bits != 0)
	}
	return value, true
}

// Arg returns an argument, narrowed to the type of the plugin's parameter.
func (c *Call) Arg(i int) nodes.ID {
	if c.entry.Params == nil || c.entry.Params[i].Type == nodes.Void {
		return c.Args[i]
	}
	if want, have := c.entry.Params[i].Type, c.Builder.Type(c.Args[i]); want != have {
		return c.Builder.Convert(nodes.Narrow, want, c.Args[i])
	}
	return c.Args[i]
}

// Array returns the elements of an array argument. If it is null, the ordinary call is made instead.
func (c *Call) Array(i int) snippets.Slice {
	return c.frontend().Array(c.NonNull(c.Args[i]), c.entry.Params[i].Element)
}

// NonNull requires that a reference is not null, and returns it with that knowledge.
func (c *Call) NonNull(ref nodes.ID) nodes.ID {
	b := c.Builder
	if b.Graph().Stamp(ref).IsNonNull() {
		return ref
	}
	c.Require(b.Ne(ref, b.Null()))
	return b.Pi(ref, stamp.NonNull())
}

// Require goes on if a condition is true, as it nearly always is. Otherwise the ordinary call is made
// instead of the rest, so nothing before may have an effect that the call would repeat.
func (c *Call) Require(condition nodes.ID) {
	b := c.Builder
	holds := b.Label()
	b.Branch(condition, nodes.Always, holds, c.ordinaryLabel())
	b.Bind(holds)
}

func (c *Call) ordinaryLabel() nodes.Label {
	if c.ordinary == nodes.NoLabel {
		c.ordinary = c.Builder.Label()
	}
	return c.ordinary
}

// Node makes a node.
func (c *Call) Node(op nodes.Op, t nodes.Type, args ...nodes.ID) nodes.ID {
	if info, _ := c.Builder.Graph().Registry().Lookup(op); info.Traits&nodes.Divides != 0 {
		return c.Builder.Op(op, args...)
	}
	return c.Builder.Make(nodes.Spec{Op: op, Type: t}, args...)
}

// Inline builds a snippet's code and returns its results.
func (c *Call) Inline(s *snippets.Snippet, args ...snippets.Arg) []nodes.ID {
	return c.cache().Inline(c.Builder, s, args...)
}

// Try is Inline for a snippet whose last result is a bool. Where that is false, the ordinary call is
// made instead, as for Require.
func (c *Call) Try(s *snippets.Snippet, args ...snippets.Arg) []nodes.ID {
	return c.cache().InlineOr(c.Builder, c.ordinaryLabel(), s, args...)
}

func (c *Call) cache() *snippets.Cache {
	if c.Snippets == nil {
		panic("the site has no Snippets")
	}
	return c.Snippets
}

// Push gives the call its result. An integer is sign-extended to the front end's type, and a Bool becomes 0 or 1.
func (c *Call) Push(result nodes.ID) { c.push(result, c.Builder.Type(result) != nodes.Bool) }

// PushUnsigned is Push for an unsigned integer.
func (c *Call) PushUnsigned(result nodes.ID) { c.push(result, false) }

func (c *Call) push(result nodes.ID, signed bool) {
	t := c.Builder.Type(result)
	if c.result = result; c.Result.IsInt() && (t.IsInt() || t == nodes.Bool) && t.Width() < c.Result.Width() {
		c.result = c.Builder.Resize(c.Result, result, signed)
	}
}
