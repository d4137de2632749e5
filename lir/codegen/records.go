package codegen

import (
	"cmp"
	"slices"

	"github.com/goblet-jit/goblet/debuginfo"
	"github.com/goblet-jit/goblet/lir"
	"github.com/goblet-jit/goblet/lir/codebuf"
	"github.com/goblet-jit/goblet/nodes"
)

// records holds what the debug table will say, by label: offsets are known only when the code is finished.
type records struct {
	origins    []origin
	phases     []phase
	safepoints []safepoint

	lastPos   nodes.Pos
	lastPhase debuginfo.FramePhase

	builder debuginfo.Builder
	record  record
	located []debuginfo.Value
}

type origin struct {
	from codebuf.Label
	node nodes.ID
}

type phase struct {
	from  codebuf.Label
	phase debuginfo.FramePhase
}

type safepoint struct {
	returnsTo, handler codebuf.Label
	inst               int32
	kind               debuginfo.Kind
}

func (r *records) resetRecords() {
	r.origins, r.phases, r.safepoints = r.origins[:0], r.phases[:0], r.safepoints[:0]
	r.lastPos, r.lastPhase = nodes.NoPos, debuginfo.FrameAbsent
}

// MarkFrame records the state of the frame from here on.
func (e *Emitter) MarkFrame(p debuginfo.FramePhase) {
	if p != e.lastPhase {
		e.phases, e.lastPhase = append(e.phases, phase{e.buffer.Here(), p}), p
	}
}

func (e *Emitter) markFramed(framed bool) {
	if framed {
		e.MarkFrame(debuginfo.FrameBuilt)
	} else {
		e.MarkFrame(debuginfo.FrameAbsent)
	}
}

func (e *Emitter) markNode(n nodes.ID) {
	if pos := e.g.Pos(n); pos != e.lastPos && pos != nodes.NoPos || e.options.Listing {
		e.origins, e.lastPos = append(e.origins, origin{e.buffer.Here(), n}), pos
	}
}

func (e *Emitter) markSafepoint(kind debuginfo.Kind, inst int32, handler codebuf.Label) {
	e.safepoints = append(e.safepoints, safepoint{e.buffer.Here(), handler, inst, kind})
}

func (e *Emitter) writeTable() *debuginfo.Table {
	b := &e.builder
	b.Reset(e.g, e.backend.Arch())
	for _, o := range e.origins {
		if pos := e.g.Pos(o.node); pos != nodes.NoPos {
			b.Line(e.buffer.Offset(o.from), pos)
		}
	}
	for _, p := range e.phases {
		b.Frame(e.buffer.Offset(p.from), p.phase)
	}
	for _, s := range e.safepoints {
		e.writeSafepoint(s)
	}
	return b.Finish(int(e.frame))
}

func (e *Emitter) writeSafepoint(s safepoint) {
	b, g := &e.builder, e.g
	inst := &e.f.Insts[s.inst]
	n := nodes.ID(inst.Node)
	b.Safepoint(e.buffer.Offset(s.returnsTo), s.kind, g.Pos(n))
	switch s.kind {
	case debuginfo.Poll:
		return
	case debuginfo.Call:
		roots := e.f.Roots
		i, _ := slices.BinarySearchFunc(roots, s.inst, func(r lir.Root, at int32) int { return cmp.Compare(r.Call, at) })
		for ; i < len(roots) && roots[i].Call == s.inst; i++ {
			b.Ref(debuginfo.OnStack(debuginfo.Oop, int(roots[i].Slot.Offset())))
		}
		if s.handler != 0 {
			b.Handler(e.buffer.Offset(s.handler))
		}
	case debuginfo.Trap, debuginfo.Deoptimize:
		b.Reason(g.Reason(n))
	}
	if len(e.kept(inst)) == 0 && g.State(n) == nodes.None {
		return
	}
	located := e.locateLeaves(inst)
	if state := g.State(n); state != nodes.None {
		if s.kind == debuginfo.Call {
			b.Returns(g.Callee(n).Signature.Results)
		}
		b.State(state, located)
		return
	}
	for _, v := range located {
		b.Detail(v)
	}
}
