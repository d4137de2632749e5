package vm

import (
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/internal/class"
	"github.com/goblet-jit/goblet/java/internal/heap"
)

// A mirror is a class's java.lang.Class object. Its patch gives it the fields id and traits.
type mirrorLayout struct {
	class                 *class.Class
	id, traits, component int
}

// The bits of a mirror's traits.
const (
	traitInterface = 1 << iota
	traitPrimitive
	traitHidden
	traitFromJDK
)

func (rt *Runtime) findMirrorLayout() (*mirrorLayout, error) {
	c, err := rt.Loader.Load("java/lang/Class")
	if err != nil {
		return nil, err
	}
	rt.TryInitialize(c) // its patch leaves it nothing to run
	return &mirrorLayout{c, c.Field("id").Offset, c.Field("traits").Offset, c.Field("componentType").Offset}, nil
}

// MirrorConstant returns a class's mirror. Any goroutine may ask.
func (rt *Runtime) MirrorConstant(c *class.Class) (Constant, error) {
	layout, err := rt.mirrors()
	if err != nil {
		return Constant{}, err
	}
	rt.Heap.WithoutMoves(func(h heap.Still) { rt.buildMirror(layout, h, c) })
	return Constant{Object: rt.Heap.MirrorCell(c.ID), Class: layout.class}, nil
}

// Mirror returns a class's mirror, and null for nil. Nothing moves.
func (rt *Runtime) Mirror(c *class.Class) (heap.Ref, error) {
	if c == nil {
		return heap.Null, nil
	}
	mirror, err := rt.MirrorConstant(c)
	if err != nil {
		return heap.Null, err
	}
	return mirror.Object.Get(), nil
}

func (rt *Runtime) buildMirror(layout *mirrorLayout, h heap.Still, c *class.Class) heap.Ref {
	cell := rt.Heap.MirrorCell(c.ID)
	if cell.Get() != heap.Null {
		return cell.Get()
	}
	mirror := h.New(layout.class.ID)
	*heap.Field[int32](mirror, layout.id) = int32(c.ID)
	*heap.Field[int32](mirror, layout.traits) = int32(traitInterface*Bool(c.Flags.Has(classfile.Interface)) |
		traitPrimitive*Bool(c.IsPrimitive()) | traitHidden*Bool(c.Hidden) | traitFromJDK*Bool(c.FromJDK))
	if c.IsArray() {
		rt.Heap.Store(mirror, layout.component, rt.buildMirror(layout, h, c.Component))
	}
	cell.Set(mirror)
	return mirror
}

// Mirrored returns the class that a mirror stands for.
func (rt *Runtime) Mirrored(mirror heap.Ref) *class.Class {
	layout, _ := rt.mirrors() // there is a mirror, so the class has loaded
	return rt.Loader.ByID(heap.ClassID(*heap.Field[int32](mirror, layout.id)))
}
