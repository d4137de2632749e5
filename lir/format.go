package lir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goblet-jit/goblet/lir/abi"
)

var opNames = [FirstTargetOp]string{
	"define", "phis", "copy", "load-frame", "store-frame", "call", "poll", "exit-if",
	"jump", "branch", "switch", "catch", "return", "exit", "unreachable",
}

func (l Location) String() string { return l.format(nil) }

func (l Location) format(names Names) string {
	switch {
	case l.IsSlot():
		return "stack[" + strconv.Itoa(int(l.Offset())) + "]"
	case !l.IsRegister():
		return "nowhere"
	case names != nil:
		return names.Arch().RegisterName(l.Register())
	}
	return "r" + strconv.Itoa(int(l.Register()))
}

// Names is what a back end adds to the text of a function.
type Names interface {
	Arch() abi.Arch
	// Describe returns the name of one of the back end's instructions, with what its fields mean.
	Describe(inst *Inst) string
}

// Format returns f as text, with locations and moves once it is allocated. Each instruction ends with its node.
// Names may be nil.
func (f *Func) Format(names Names) string {
	var out strings.Builder
	moves := f.Moves
	for b := range int32(len(f.Blocks)) {
		blk := &f.Blocks[b]
		fmt.Fprintf(&out, "b%d: ; frequency %.3g\n", b, blk.Frequency)
		for i := blk.First; i < blk.End; i++ {
			for ; len(moves) > 0 && moves[0].Before == i; moves = moves[1:] {
				m := moves[0]
				fmt.Fprintf(&out, "       move %s to %s\n", f.formatValue(m.Value, m.From, names), m.To.format(names))
			}
			fmt.Fprintf(&out, "%5d  %s", i, f.FormatInst(&f.Insts[i], names))
			if i == blk.End-1 {
				for _, s := range f.Successors(b) {
					fmt.Fprintf(&out, " -> b%d", s)
				}
			}
			fmt.Fprintf(&out, " ; v%d\n", f.Insts[i].Node)
		}
	}
	return out.String()
}

// FormatInst returns one instruction as text. Names may be nil.
func (f *Func) FormatInst(inst *Inst, names Names) string {
	var defs, uses []string
	for _, o := range f.Operands(inst) {
		switch {
		case o.Role == RoleKill:
			uses = append(uses, "kills "+InRegister(o.Fixed).format(names))
		case o.Role.Defines():
			defs = append(defs, f.formatValue(o.Value, o.At, names))
		case o.Value != NoValue:
			uses = append(uses, f.formatValue(o.Value, o.At, names))
		}
	}
	var text string
	switch {
	case inst.Op < FirstTargetOp:
		text = opNames[inst.Op]
	case names != nil:
		text = names.Describe(inst)
	default:
		text = "op" + strconv.Itoa(int(inst.Op))
	}
	if len(defs) > 0 {
		text = strings.Join(defs, ", ") + " = " + text
	}
	return strings.TrimSpace(text + " " + strings.Join(uses, ", "))
}

func (f *Func) formatValue(v Value, at Location, names Names) string {
	var text string
	switch info := f.Values[v]; info.Origin {
	case Computed:
		text = "%" + strconv.Itoa(int(v))
	case Constant:
		text = fmt.Sprintf("%#x", info.Bits)
	case Pooled:
		text = fmt.Sprintf("L%d", info.Bits)
	case Handle:
		text = fmt.Sprintf("handle[%#x]", info.Bits)
	}
	if at != Nowhere {
		text += ":" + at.format(names)
	}
	return text
}
